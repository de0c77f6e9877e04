-- Times the commands that scripts call in loops. It runs in Petri and in Golly, and writes a line
-- for each case to times.tsv in the data folder: its name, the seconds a call, and a checksum.
local g = golly()
local lines = {}

local function soup(side)
  local cells, seed = {}, 1
  for y = 0, side - 1 do
    for x = 0, side - 1 do
      seed = (seed * 1103515245 + 12345) % 2147483648
      if (seed >> 8) % 100 < 37 then
        cells[#cells + 1] = x
        cells[#cells + 1] = y
      end
    end
  end
  return cells
end

-- g.new also spares Golly from keeping anything to undo. The population is asked within the time,
-- so that no work can be left for later.
local function time(name, cells, calls, loop)
  g.new("")
  g.putcells(cells)
  g.getpop()
  collectgarbage()
  local start = g.millisecs()
  local sum = (loop(calls) or 0) + tonumber(g.getpop())
  lines[#lines + 1] = ("%s\t%g\t%.0f\n"):format(name, (g.millisecs() - start) / 1000 / calls, sum)
end

g.new("")
g.setrule("B3/S23")
g.setalgo("QuickLife")
for _, board in ipairs{{side = 16, times = 20000, runs = 50000}, {side = 2048, times = 2, runs = 200}} do
  local side, cells = board.side, soup(board.side)
  local where = (", %d² soup"):format(side)
  local setcell, getcell = g.setcell, g.getcell
  time("setcell" .. where, cells, 1 << 22, function(calls)
    for at = 0, calls - 1 do setcell(at % side, at // side % side, at % 7 & 1) end
  end)
  time("getcell" .. where, cells, 1 << 22, function(calls)
    local sum = 0
    for at = 0, calls - 1 do sum = sum + getcell(at % side, at // side % side) end
    return sum
  end)
  time("putcells" .. where, cells, board.times, function(calls)
    for at = 1, calls do g.putcells(cells, at % 50, at % 31) end
  end)
  time("getcells" .. where, cells, board.times, function(calls)
    local sum = 0
    for _ = 1, calls do sum = sum + #g.getcells{0, 0, side, side} end
    return sum
  end)
  time("evolve by 4" .. where, cells, board.times, function(calls)
    local sum = 0
    for _ = 1, calls do sum = sum + #g.evolve(cells, 4) end
    return sum
  end)
  time("run(1)" .. where, cells, board.runs, function(calls)
    for _ = 1, calls do g.run(1) end
  end)
  time("run(1) and getpop" .. where, cells, board.runs, function(calls)
    local sum = 0
    for _ = 1, calls do
      g.run(1)
      sum = sum + tonumber(g.getpop())
    end
    return sum
  end)
end

local path = g.getdir("data") .. "times.tsv"
local file = assert(io.open(path .. ".part", "wb"))
file:write(table.concat(lines))
file:close()
os.rename(path .. ".part", path)

-- Tries Golly's commands, and writes what they give to commands.txt in the data folder.
-- commands.txt beside this file is what Golly 3.3 writes. To make it again, run this in Golly.
local g = golly()
local lines = {}
local function text(value)
  if type(value) ~= "table" then return tostring(value) end
  if #value <= 24 then return "{" .. table.concat(value, ",") .. "}" end
  local sum = 0
  for _, number in ipairs(value) do sum = (sum * 31 + number) % 1000000007 end
  return ("{%d numbers, %d}"):format(#value, sum)
end
local function log(name, ...)
  local words = {name .. ":"}
  for at = 1, select("#", ...) do words[at + 1] = text((select(at, ...))) end
  lines[#lines + 1] = table.concat(words, " ")
end
local function board(name)
  log(name, g.getgen(), g.getpop(), g.getrule(), g.getrect(), g.getselrect(), g.getcells(g.getrect()))
end
local function fails(name, ...) log(name .. " fails", not pcall(...)) end
local function soup(rule, side)
  g.new("soup")
  g.setrule(rule)
  local seed = 7
  for y = -side, side do
    for x = -side, side do
      seed = (seed * 1103515245 + 12345) % 2147483648
      g.setcell(x, y, (seed >> 12) % g.numstates())
    end
  end
end

local function try_all()
  g.new("start")
  g.setrule("b3/s23")
  local glider = g.parse("bo$2bo$3o!")
  log("parse", glider, g.parse("3o!", 5, -2, 0, -1, 1, 0), g.parse("2$3bo$$o"), g.parse(""), g.parse("!"))
  log("parse states", g.parse("A.B$pA2C!"), g.parse("AB!"), g.parse("2A!"))
  log("parse lines", g.parse("\n   2o$\n   b2o ! 3o"), g.parse("\n  .*.\n  ..*\n\n  ***\n"))
  log("join", g.join(glider, {9, 9}), g.join({1, 2}, {0}), g.join({}, {0}), g.join({1, 2, 3}, {4, 5}))
  log("transform", g.transform(glider, 1, 2), g.transform({1, 2, 3, 4, 5, 6, 0}, 0, 0, 2, 1, -1, 3))
  log("evolve", g.evolve(glider, 0), g.evolve(glider, 7), g.evolve({0, 0}, 1), g.evolve(g.parse("b2o$2o$bo!"), 300))
  g.run(5)
  board("run on nothing")
  g.setcell(3, 3, 1)
  g.run(5)
  board("death")
  g.new("")
  g.putcells(g.parse("6bo$2o$bo3b3o!"))
  for _ = 1, 30 do g.run(7) end
  board("death in short steps")
  g.setcell(0, 0, 1)
  for at = 1, 9 do
    g.setcell(at, 0, 1)
    log("mixed", g.getpop(), g.getcells{-2, -2, 70, 5}, g.getcells{-2, -2, 9, 9})
    g.run(1)
    g.run(1)
    g.setcell(at, 1, 1 - g.getcell(at, 1))
    g.setcell(at - 1, 1, 1)
  end

  for _, rule in ipairs{"B3/S23", "345/2/4", "B36/S23:T80,72", "B3/S23:P72,75", "WireWorld", "B0/S2"} do
    for _, mode in ipairs{"or", "copy", "and", "xor", "not"} do
      soup(rule, 6)
      g.putcells(g.getcells{-4, -4, 7, 5}, 1, 1, 0, 1, -1, 0, mode)
      g.putcells({0, 0, 0, 1, 1, 1, 0}, 2, 3, 1, 0, 0, 1, mode)
      board(rule .. " put " .. mode)
    end
    soup(rule, 35)
    log(rule, g.numstates(), g.getalgo(), g.getwidth(), g.getheight(), g.getcell(1, 2), g.getcells{-3, 30, 9, 2})
    log(rule .. " evolve", g.evolve(g.getcells{-9, -9, 20, 20}, 11), g.evolve(g.getcells{0, 0, 9, 9}, 4))
    g.run(31)
    g.setcell(0, 0, 1)
    g.run(1)
    board(rule .. " run")
    g.reset()
    board(rule .. " reset")
    for _, area in ipairs{{-3, -2, 8, 5}, {-4, -7, 3, 6}, {1, 1, 4, 6}, {-5, 0, 7, 3}} do
      soup(rule, 9)
      g.select(area)
      g.rotate(0)
      g.flip(0)
      board(rule .. " turn")
      g.rotate(1)
      g.flip(1)
      board(rule .. " turn back")
    end
    if rule ~= "B0/S2" then
      for where = 0, 1 do
        soup(rule, 9)
        g.select{-5, -4, 9, 11}
        g.advance(where, 3)
        board(rule .. " advance " .. where)
        g.clear(where)
        board(rule .. " clear " .. where)
      end
    end
    for _, mode in ipairs{"or", "copy", "and", "xor"} do
      soup(rule, 9)
      g.select{-12, -11, 10, 8}
      g.cut()
      g.paste(-1, 2, mode)
      board(rule .. " paste " .. mode)
    end
    log(rule .. " clip", g.getclip())
    g.select{-13, -13, 20, 9}
    g.shrink()
    board(rule .. " shrink")
  end

  soup("345/2/4", 4)
  g.setrule("23/3/3")
  board("fewer states")
  g.setrule("B3/S23:T6,5")
  board("smaller board")
  fails("off the board", g.setcell, 3, 0, 1)
  fails("get off the board", g.getcell, 0, 3)
  fails("put off the board", g.putcells, {-4, 0})
  fails("select off the board", g.select, {0, 0, 4, 1})
  fails("state", g.setcell, 0, 0, 2)
  fails("fraction", g.setcell, 0.5, 0, 1)
  fails("rectangle", g.getcells, {0, 0, 0, 1})
  fails("rule", g.setrule, "no such rule")
  fails("option", g.getoption, "no such option")
  fails("last layer", g.dellayer)

  soup("WireWorld", 3)
  g.setalgo("QuickLife")
  board("algorithm")
  log("steps", g.getbase(), g.getstep())
  g.setbase(3)
  g.setstep(4)
  g.step()
  board("step")
  g.setalgo("HashLife")
  log("steps", g.getalgo(), g.getbase(), g.getstep())
  g.setgen("1,234,567")
  g.setgen("-1,000")
  g.setgen("+123456789012345678901234567890")
  log("generation", g.getgen(), g.getgen(","))
  g.setpos("-1,234,567", "89")
  g.setmag(9)
  log("view", g.getmag(), g.visrect{-1234567, 89, 1, 1}, g.visrect{0, 0, 1, 1}, g.getpos(","))
  g.setcolors{1, 10, 20, 30}
  log("colours", g.getcolors(1))

  g.new("first")
  g.putcells(glider)
  log("layers", g.addlayer(), g.getname(), g.empty(), g.duplicate(), g.numlayers(), g.maxlayers())
  g.setlayer(0)
  log("clone", g.clone(), g.getname())
  g.run(4)
  g.movelayer(0, 3)
  board("cloned")
  g.dellayer()
  log("layers", g.getlayer(), g.numlayers(), g.getname(0), g.getpop())
  while g.numlayers() > 1 do g.dellayer() end

  g.new("")
  g.putcells(glider, 1, 1)
  g.select{0, 0, 6, 5}
  g.copy()
  log("copied", g.getclipstr():gsub("\r", ""):gsub("\n", " "))
  g.setstep(2)
  g.step()
  g.setstep(1)
  g.clone()
  g.select{1, 1, 2, 2}
  g.dellayer()
  board("after a clone")
  g.duplicate()
  g.reset()
  board("duplicate reset")
  log("step", g.getstep())
  g.dellayer()

  local file = g.getdir("temp") .. "cells.txt"
  g.store(g.transform(glider, -7, 4), file)
  log("stored", g.load(file))
  for _, format in ipairs{"rle", "mc", "rle.gz", "mc.gz"} do
    soup("B3/S23", 5)
    g.run(3)
    g.save(g.getdir("temp") .. "saved." .. format, format)
    g.new("")
    g.open(g.getdir("temp") .. "saved." .. format)
    board(g.getname())
  end
end

local ok, problem = pcall(try_all)
if not ok then log("error", problem) end
local file = assert(io.open(g.getdir("data") .. "commands.txt", "wb"))
file:write(table.concat(lines, "\n"), "\n")
file:close()

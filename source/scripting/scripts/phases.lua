-- Lay out the next generations of the pattern side by side, in a new tab
local g = golly()
local area = g.getselrect()
if #area == 0 then area = g.getrect() end
local cells = g.getcells(area)
if #cells == 0 then g.exit("There is no pattern to lay out.") end
local count = math.tointeger(tonumber((g.getstring("How many generations?", "4", "Phases"))))
if not count or count < 1 or count > 1000 then g.exit("Give a number from 1 to 1000.") end

g.addlayer()
g.setname("Phases")
g.setrule(g.getrule():match("^[^:]*"))
g.putcells(cells)
local phases, left, right = {}, area[1], area[1] + area[3]
for phase = 1, count do
  local bounds = g.getrect()
  phases[phase] = g.getcells(bounds)
  if #bounds > 0 then
    left, right = math.min(left, bounds[1]), math.max(right, bounds[1] + bounds[3])
  end
  g.run(1)
end

local gap = 4
g.new("")
for phase = 1, count do g.putcells(phases[phase], (phase - 1) * (right - left + gap), 0) end
g.fit()

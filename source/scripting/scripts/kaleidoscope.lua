-- Mirror the selection, or the whole pattern, to the right and down
local g = golly()
local area = g.getselrect()
if #area == 0 then area = g.getrect() end
if #area == 0 then g.exit("Draw something first, or select it.") end

local x, y, width, height = table.unpack(area)
local cells = g.getcells(area)
local right, bottom = 2 * (x + width) - 1, 2 * (y + height) - 1
local whole = {x, y, 2 * width, 2 * height}
if not pcall(g.select, whole) then g.exit("There is no room for that on the board. Select less, with S.") end
g.putcells(cells, right, 0, -1, 0, 0, 1)
g.putcells(cells, 0, bottom, 1, 0, 0, -1)
g.putcells(cells, right, bottom, -1, 0, 0, -1)
if not g.visrect(whole) then g.fitsel() end

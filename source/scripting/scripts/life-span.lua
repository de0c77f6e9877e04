-- Run the pattern until its population repeats, and say how long that took
local g = golly()
if g.empty() then g.exit("There is no pattern to run.") end

-- Ash has a population that repeats, even while its gliders fly away. This period covers nearly all.
local period, proof, limit = 120, 600, 200000
local first = tonumber(g.getgen())
local counts, settled = {}, 0
for age = 0, limit do
  counts[age] = g.getpop()
  if g.empty() then
    g.show("It dies after " .. age .. " generations.")
    return
  end
  if age >= period and counts[age] ~= counts[age - period] then settled = age - period + 1 end
  if age >= settled + period + proof then
    g.show(("It settles at generation %.0f, with %s cells."):format(first + settled, counts[settled]))
    return
  end
  g.run(1)
  g.update()
end
g.show("It has not settled after " .. limit .. " generations.")

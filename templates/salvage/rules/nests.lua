-- Destroy the nests, in any order. One grows at each `nest` marker.
local mission = require "rules.mission"

local goal = objective("nests")

-- Shows how many are gone, and leads to the one that is nearest to `place`.
local function count_nests(place)
  local left, total = find("nest", place), #markers("nest")
  goal:progress(total - #left, total)
  if left[1] then goal:lead("destroy", left[1]) else mission.complete(goal) end
end

function mission.setup.nests()
  for _, site in ipairs(markers("nest")) do
    spawn("nest", site).vars.bounty = site.keys.worth
  end
  count_nests(zone("relay"))
end

on("death", "nest", function(death)
  if goal.state == "active" then count_nests(death.victim) end
end)

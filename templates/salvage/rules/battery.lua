-- Carry the battery to the socket. No other prop will do.
local mission = require "rules.mission"

local goal = objective("battery")

function mission.setup.battery()
  goal:lead("carry", spawn("battery", marker("spare_battery")), zone("socket"))
end

on("enter", "socket", function(thing)
  if thing.def ~= "battery" then return end
  thing:remove()
  mission.complete(goal)
end)

-- A battery that is thrown out of the level, onto a roof or into the acid is replaced.
every(5, function()
  if goal.state ~= "active" then return end
  local battery = find("battery")[1]
  if not battery then
    mission.setup.battery()
  elseif math.abs(battery.position.y) > 2 and not battery.carrier then
    battery:remove()
  end
end)

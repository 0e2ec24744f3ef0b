-- Carry the battery to the socket. No other prop will do.
local mission = require "rules.mission"

local ROOF_HEIGHT <const> = 3
local goal = objective("battery")

function mission.setup.battery()
  goal:lead("carry", spawn("battery", marker("spare_battery")), zone("socket"))
end

on("enter", "socket", function(thing)
  if thing.def ~= "battery" then return end
  thing:remove()
  mission.complete(goal)
end)

local function is_stranded(battery)
  return not battery.carrier and (battery.position.y > ROOF_HEIGHT or zone("pool"):holds(battery))
end

-- A battery that is thrown out of the level, or left on a roof or over the acid, is replaced.
every(5, function()
  if goal.state ~= "active" then return end
  local battery = find("battery")[1]
  if not battery then
    mission.setup.battery()
  elseif is_stranded(battery) then
    battery:remove()
  end
end)

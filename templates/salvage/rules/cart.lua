-- Escort the cart, which rolls while a diver is near and no enemy is upon it. If it is destroyed,
-- the mission goes on without its score.
local mission = require "rules.mission"

local ESCORT_RANGE <const> = 7
local BLOCK_RANGE <const> = 2
local goal, winch = objective("cart"), zone("winch")

-- The battery's power opens the hold and the lockers, and wakes all that slept.
function mission.setup.cart()
  for _, door in ipairs(markers("door")) do open_door(door.name) end
  for _, sleeper in ipairs(markers("sleeper")) do spawn(sleeper.def, sleeper) end
  vars.cart = spawn("cart", marker("hold", "checkpoint"))
  goal:lead("escort", vars.cart)
end

local function may_roll(cart)
  return #find("players", cart, ESCORT_RANGE) > 0 and #find("enemies", cart, BLOCK_RANGE) == 0
end

every(0.25, function()
  if goal.state ~= "active" then return end
  local cart = vars.cart
  goal:progress(1 - distance(cart, winch) / distance(marker("hold", "checkpoint"), winch))
  if winch:holds(cart) then
    cart:remove()
    goal:progress(1)
    mission.complete(goal)
  elseif may_roll(cart) then
    cart:order(winch)
  else
    cart:halt()
  end
end)

on("death", "cart", function()
  if goal.state ~= "active" then return end
  goal:fail()
  mission.advance()
end)

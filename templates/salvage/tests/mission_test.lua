local dive = require "tests.dive"

-- The mission begins at this stage, with no director to send enemies.
local function at_stage(stage)
  return { params = { stage = stage, director = false } }
end

test("the relay counts only the time spent inside", at_stage(1), function()
  local ada = dive("Ada")
  ada.agent:teleport(zone("relay"))
  run(10)
  ada.agent:teleport(marker("dropship"))
  run(10)
  expect(objective("relay").done, 10)

  ada.agent:teleport(zone("relay"))
  run(49)
  expect(objective("relay").state, "active")
  run(1)
  expect(objective("relay").state, "done")
end)

test("an enemy contests the relay", at_stage(1), function()
  local ada = dive("Ada")
  ada.agent:teleport(zone("relay"))
  spawn("crawler", zone("relay").position + vec(2, 0, 0))
  run(3)
  expect(objective("relay").done, 0)
  expect(vars.contested and ada:is_shown("contested"))
end)

for _, order in ipairs({ { "north", "south", "inside" }, { "inside", "south", "north" } }) do
  test("the nests fall beside the relay, from the " .. order[1], at_stage(1), function()
    dive("Ada")
    for count, name in ipairs(order) do
      expect(objective("nests").state, "active")
      find("nest", marker(name))[1]:hurt(1000)
      run(0.1)
      expect(objective("nests").done, count)
      expect(objective("nests").total, 3)
    end
    expect(objective("nests").state, "done")
    expect(objective("relay").state, "active")
  end)
end

test("only the battery powers the socket", at_stage(2), function()
  local ada = dive("Ada")
  ada.agent:teleport(zone("socket"))
  find("toolbox")[1]:teleport(zone("socket"))
  run(1)
  expect(objective("battery").state, "active")

  find("battery")[1]:teleport(zone("socket"))
  run(1)
  expect(objective("battery").state, "done")
end)

test("a battery on a roof or in the acid is replaced", at_stage(2), function()
  dive("Ada")
  for _, place in ipairs({ vec(21, 4, -23), vec(-15, 0, -41) }) do
    find("battery")[1]:teleport(place)
    run(15)
    expect(#find("battery"), 1)
    expect(zone("spare_battery"):count("battery"), 1)
  end
end)

test("the cart waits for its escort", at_stage(3), function()
  local ada = dive("Ada")
  local start = vars.cart.position
  run(3)
  expect(vars.cart.position, start, 0.1)

  ada.agent:teleport(start + vec(0, 0, 3))
  run(3)
  expect(distance(vars.cart, start) > 2)

  ada.agent:teleport(marker("dropship"))
  run(1)
  local left_at = vars.cart.position
  run(3)
  expect(vars.cart.position, left_at, 0.1)
end)

test("losing the cart fails its objective, and the mission goes on", at_stage(3), function()
  dive("Ada")
  vars.cart:hurt(10000)
  run(1)
  expect(objective("cart").state, "failed")
  expect(objective("extract").state, "active")
  expect(vars.score, 0)
end)

test("all who live must be on the pad", at_stage(4), function()
  local ada, bo = dive("Ada", "Bo")
  ada.agent:teleport(zone("pad"))
  run(2)
  expect(match.outcome, "running")

  bo.agent:teleport(zone("pad").position + vec(2, 0, 0))
  run(1)
  expect(match.outcome, "won")
end)

test("the ship does not wait for the dead", at_stage(4), function()
  local ada, bo = dive("Ada", "Bo")
  ada.agent:teleport(zone("pad"))
  bo.agent:hurt(1000)
  run_until(function() return match.outcome == "won" end, 12)
  expect(bo.agent, nil)
end)

test("the run is lost when the countdown ends", at_stage(4), function()
  dive("Ada")
  run(59)
  expect(timer("extract").left, 1, 0.1)
  expect(match.outcome, "running")
  run(1)
  expect(match.outcome, "lost")
end)

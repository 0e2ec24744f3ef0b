local dive = require "tests.dive"

local function at_stage(stage)
  return { params = { stage = stage, director = false } }
end

local function rides(agent, mover)
  return function() return agent.riding == marker(mover).entity end
end

local function reaches(agent, name)
  return function() return zone(name):holds(agent) end
end

test("the ramp slides open", function()
  local ramp = marker("ramp").entity
  join("Ada")
  expect(ramp.progress, 0)
  open_door("ramp")
  run(0.5)
  expect(ramp.progress, 0.5, 0.05)
  run(0.6)
  expect(ramp.progress, 1)
end)

test("autoplay takes the lift to the relay", at_stage(1), function()
  local bot = autoplay()
  run_until(rides(bot.agent, "lift"), 20)
  run_until(reaches(bot.agent, "relay"), 10)
  expect(bot.agent.position.y, 4, 0.1)
end)

test("the relay's zone is a box", function()
  local relay = zone("relay")
  expect(relay:holds(vec(-16, 4, -13)))
  expect(not relay:holds(vec(-15, 4, -17)))
  expect(not relay:holds(vec(-20, 0, -17)))
end)

test("a crawler jumps from the wing to the deck, and drops off it", function()
  local ada, crawler = join("Ada"), spawn("crawler", vec(-17, 4, -6))
  ada.agent:teleport(vec(-20, 4, -17))
  run_until(function() return crawler:has("airborne") end, 2)
  run_until(reaches(crawler, "relay"), 2)
  ada.agent:teleport(vec(-20, 0, -28))
  run_until(function() return distance(crawler, ada) < 2 end, 6)
  expect(crawler.position.y, 0, 0.1)
end)

test("a brute, which cannot leap, takes the lift", function()
  local ada, brute = join("Ada"), spawn("brute", vec(-17, 4, -6))
  ada.agent:teleport(vec(-20, 4, -21))
  brute:order(zone("relay"))
  run_until(rides(brute, "lift"), 30)
  run_until(reaches(brute, "relay"), 10)
end)

test("the barricade stops sight and routes until it is shot down", at_stage(2), function()
  local ada, quay = dive("Ada"), vec(-9, 0, -35)
  ada.agent:teleport(vec(-9, 0, -24))
  expect(not ada.agent:sees(quay) and not path(ada, quay))
  ada:input({ fire = true, look = vec(-9, 2, -32.5) })
  run_until(function() return objective("barricade").state == "done" end, 10)
  run(0.1)
  expect(ada.agent:sees(quay) and path(ada, quay))
end)

test("autoplay breaks in, and brings the battery back on the ferry", at_stage(2), function()
  local bot = autoplay()
  run_until(function() return bot.agent.carrying end, 60)
  run_until(rides(bot.agent, "ferry"), 20)
  run_until(function() return objective("battery").state == "done" end, 40)
  expect(bot.deaths, 0)
end)

test("the acid kills", function()
  local ada = join("Ada")
  ada.agent:teleport(vec(-15, 0, -41))
  run(1)
  expect(ada.deaths, 1)
end)

test("the power opens all 24 lockers", at_stage(3), function()
  local function open_lockers()
    local count = 0
    for number = 1, 24 do
      local door = marker("locker_" .. number).position
      if path(zone("winch"), door + vec(0, 0, 1.5)) then count = count + 1 end
    end
    return count
  end
  expect(open_lockers(), 0)
  dive("Ada")
  expect(open_lockers(), 24)
  expect(#find("sentry"), 4)
end)

test("the loader goes round the hull, and cannot come in", function()
  local ada, loader = join("Ada"), spawn("loader", marker("loader"))
  local function is_in_hull()
    local at = loader.position
    return at.x > -4 and at.x < 36 and math.abs(at.z) < 12
  end
  ada.agent:teleport(vec(17, 0, 18))
  run_until(function() return is_in_hull() or distance(loader, ada) < 6 end, 45)
  ada.agent:teleport(vec(17, 0, 0))
  for _ = 1, 15 do
    expect(not is_in_hull())
    run(1)
  end
end)

test("the catapult throws autoplay onto the landing pad", at_stage(4), function()
  local bot = autoplay()
  run_until(function() return distance(bot, marker("catapult")) < 2 end, 30)
  run_until(function() return match.outcome == "won" end, 3)
  expect(bot.agent.position.y > 4.5)
end)

test("a crawler follows a diver over the catapult", function()
  local ada, crawler = join("Ada"), spawn("crawler", marker("catapult").position + vec(0, 0, 5))
  ada.agent:teleport(zone("pad"))
  run_until(function() return distance(crawler, marker("catapult")) < 2 end, 10)
  run_until(function() return distance(crawler, ada) < 2 end, 10)
end)

local dive = require "tests.dive"

local function kill_all(enemies)
  for _, enemy in ipairs(enemies) do enemy:hurt(1000) end
  run(0.1)
  return #enemies
end

test("each wave of the horde is larger", { params = { mode = "horde" } }, function()
  dive("Ada")
  local last = 0
  for wave = 1, 3 do
    run_until(function() return vars.wave == wave end, 10)
    local killed = 0
    while encounter("horde").phase == "running" do killed = killed + kill_all(find("enemies")) end
    expect(killed > last)
    last = killed
  end
  expect(match.outcome, "running")
end)

-- Shuts each enemy in the hold as it comes, until the mood changes, and counts them.
local function crowd_during(mood, player)
  expect(vars.mood, mood)
  local crowd = 0
  while true do
    run_until(function() return vars.mood ~= mood or #find("enemies") > crowd end, 31)
    if vars.mood ~= mood then return kill_all(find("enemies")) end
    local newest = find("enemies", player)[1]
    expect(not player.agent:sees(newest))
    newest:teleport(marker("hold", "checkpoint"))
    crowd = crowd + 1
  end
end

test("the director builds up, peaks and relaxes, unseen", { params = { stage = 2 } }, function()
  local ada = dive("Ada")
  ada.agent:teleport(zone("relay"))
  expect(crowd_during("build", ada), 3)
  expect(crowd_during("peak", ada), 7)
  expect(crowd_during("relax", ada), 0)
end)

test("stress brings the peak sooner", { params = { stage = 2 } }, function()
  local ada = dive("Ada")
  ada.agent:teleport(zone("relay"))
  ada:input({ fire = true })
  run_until(function() return match.in_combat end, 15)
  expect(vars.mood, "build")
  ada.agent:hurt(150)
  run(3)
  expect(vars.mood, "peak")
end)

test("a magpie robs the richest diver, and its killer gets it all", function()
  local ada, bo = join("Ada"), join("Bo")
  ada.agent:teleport(zone("relay"))
  bo.agent:teleport(zone("relay").position + vec(0, 0, -10))
  bo.vars.credits = 50
  local magpie = spawn("magpie", zone("relay").position + vec(3, 0, 4))
  run_until(function() return bo.vars.credits == 30 end, 6)
  magpie:hurt(1000, ada)
  run(0.1)
  expect(ada.vars.credits, 25)
end)

test("bugs and machines fight each other, with no diver near", function()
  join("Ada")
  local sentry, brute = spawn("sentry", vec(0, 0, 18)), spawn("brute", vec(8, 0, 18))
  run_until(function() return sentry.shield < 40 and brute.health < brute.max_health end, 10)
  expect(sentry:is_hostile_to(brute))
end)

test("the marine fights for the divers, who cannot hurt him", function()
  local ada, marine = join("Ada"), spawn("marine", vec(0, 0, 18))
  ada.agent:teleport(vec(-5, 0, 18))
  ada:input({ fire = true, look = marine })
  run(1)
  expect(marine.health, marine.max_health)
  ada:input()
  local crawler = spawn("crawler", vec(15, 0, 18))
  run_until(function() return not crawler.alive end, 5)
  expect(ada.kills, 0)
end)

test("a brute rushes, but not beside the acid", function()
  local function top_speed(from, to)
    local brute, fastest = spawn("brute", from), 0
    players()[1].agent:teleport(to)
    for _ = 1, 20 do
      run(0.1)
      fastest = math.max(fastest, brute.velocity.length)
    end
    brute:remove()
    return fastest
  end
  join("Ada")
  expect(top_speed(vec(0, 0, 18), vec(12, 0, 18)) > 10)
  expect(top_speed(vec(-14, 0, -47), vec(-5, 0, -47)) < 10)
end)

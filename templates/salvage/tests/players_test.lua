-- Seats a player for each name, readies them all, and waits for the ramp to open.
local function dive(...)
  local team = {}
  for index, name in ipairs({ ... }) do team[index] = join(name) end
  for _, player in ipairs(team) do player:post("ready", { ready = true }) end
  run_until(function() return objective("lobby").state == "hidden" end, 4)
  return table.unpack(team)
end

test("the lobby waits until all are ready", function()
  local ada, bo = join("Ada"), join("Bo")
  ada:post("ready", { ready = true })
  run(5)
  expect(objective("lobby").done, 1)
  expect(objective("relay").state, "hidden")
  expect(path(ada, zone("relay")), nil)

  bo:post("ready", { ready = true })
  run(4)
  expect(objective("relay").state, "active")
  expect(path(ada, zone("relay")))
end)

test("a class is chosen in the lobby, and nowhere else", function()
  local ada = join("Ada")
  ada:post("class", { name = "wizard" })
  ada:post("class", { name = "scout" })
  ada:post("ready", { ready = true })
  run(4)
  ada:post("class", { name = "breacher" })
  run(0.1)
  expect(ada.agent.weapon, "long_rifle")
end)

-- Each `run` saves the match and loads it again, so every test covers saves.
test("score and credits outlast a death and a level", function()
  local ada = join("Ada")
  spawn("brute", zone("pad")):hurt(1000, ada)
  ada.agent:hurt(1000)
  run_until(function() return ada.deaths == 1 and ada.agent end, 20)
  next_level("wreck")
  run(1)
  expect(vars.score, 10)
  expect(ada.vars.credits, 10)
  expect(ada:is_shown("score") and ada:is_shown("credits"))
end)

test("credits buy only what they cover", function()
  local ada = join("Ada")
  ada.vars.credits = 40
  ada:post("buy", { item = "medkit" })
  ada:post("buy", { item = "stimulant" })
  run(0.1)
  expect(ada.vars.credits, 10)
  expect(ada.agent:has("stimulated"))
end)

test("a stage earns each player one private pick of three", { params = { stage = 2 } }, function()
  local ada, bo = dive("Ada", "Bo")
  find("battery")[1]:teleport(zone("socket"))
  run(0.5)
  expect(#ada.vars.offers, 3)
  expect(ada:is_shown("offers") and not bo:is_shown("offers", ada))

  local name = ada.vars.offers[2]
  ada:post("pick", { offer = 2 })
  ada:post("pick", { offer = 2 })
  expect(ada.vars[name], 1)
  expect(bo.vars[name], 0)
  expect(#bo.vars.offers, 3)
end)

test("an upgrade still works after a death", function()
  local ada = join("Ada")
  ada.vars.offers = { "hollow_points" }
  ada:post("pick", { offer = 1 })
  ada.agent:hurt(1000)
  run_until(function() return ada.deaths == 1 and ada.agent end, 20)
  local spitter = spawn("spitter", zone("pad"))
  spitter:hurt(10, ada)
  run(0.1)
  expect(spitter.health, 60 - 12, 0.01)
end)

test("a ping reaches the others with its sender's name", function()
  local ada, bo = join("Ada"), join("Bo")
  ada:post("ping", { at = vec(1, 0, 2) })
  local ping = bo:received("pinged")[1]
  expect(ping.by, "Ada")
  expect(ping.at, vec(1, 0, 2))
end)

-- The director paces the mission: it builds up, peaks and relaxes, and spawns only out of sight.
local MOODS <const> = {
  build = { seconds = 30, crowd = 3, next = "peak" },
  peak = { seconds = 15, crowd = 7, next = "relax" },
  relax = { seconds = 12, crowd = 0, next = "build" },
}
local ENEMIES <const> = { "crawler", "crawler", "crawler", "crawler", "spitter", "spitter",
                          "spitter", "brute", "magpie" }
local HIGH_STRESS <const> = 10

local function next_mood()
  vars.mood = MOODS[vars.mood].next
  timer("mood"):start(MOODS[vars.mood].seconds)
end

local function spawn_near(diver)
  local place = random_position(diver, { least = 14, most = 28, hidden = true })
  if place then spawn(ENEMIES[math.random(#ENEMIES)], place) end
end

on("timer", "lobby", function()
  if vars.director and vars.mode == "mission" then next_mood() end
end)

on("timer", "mood", next_mood)

-- Each diver draws one more enemy at a time, until the mood has its crowd.
every(1.5, function()
  local divers = find("players")
  local room = MOODS[vars.mood].crowd * (1 + #divers) / 2 - #find("bugs") + #find("nest")
  for index, diver in ipairs(divers) do
    if index <= room then spawn_near(diver) end
    -- A team that is already hard pressed has its peak, and so its rest, sooner.
    if vars.mood == "build" and diver.player.stress > HIGH_STRESS then next_mood() end
  end
end)

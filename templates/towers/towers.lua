local PRICE <const> = { archer = 50, cannon = 90, frost = 60 }
local UPGRADE_PRICE <const> = 40
local MOST_UPGRADES <const> = 2
local RANGE <const> = 9
local SPACING <const> = 2
local TERRACE_HEIGHT <const> = 1.5
local UP <const> = vec(0, 1, 0)

local function refuse(player, why)
  player:send("refused", { why = why })
end

local function pay(player, price)
  if player.vars.gold < price then return refuse(player, "That costs " .. price .. " gold") end
  player.vars.gold = player.vars.gold - price
  return true
end

local function owns(player, tower)
  if tower and tower.alive and PRICE[tower.def] and tower.player == player then return true end
  refuse(player, "Point at a tower of yours")
end

brain("target_weakest", function(tower)
  local weakest
  for _, creep in ipairs(find("enemies", tower, RANGE)) do
    if not weakest or creep.health < weakest.health then weakest = creep end
  end
  if weakest then tower:alert(weakest) end
  return weakest ~= nil
end)

on("message", "choose", function(player, fields)
  if PRICE[fields.tower] then player.vars.chosen = fields.tower end
end)

on("message", "build", function(player, fields)
  if not player.agent then return refuse(player, "The dead cannot build") end
  local ground = ray(fields.at + UP, fields.at - UP)
  if not ground or math.abs(ground.position.y - TERRACE_HEIGHT) > 0.1 then
    return refuse(player, "Build on a terrace")
  end
  if find("agents", ground.position, SPACING)[1] then return refuse(player, "There is no room") end
  local kind = player.vars.chosen
  if not pay(player, PRICE[kind]) then return end
  spawn(kind, ground.position, { owner = player }).vars.spent = PRICE[kind]
end)

on("message", "upgrade", function(player, fields)
  local tower = fields.tower
  if not owns(player, tower) then return end
  if tower:stacks("upgraded") >= MOST_UPGRADES then return refuse(player, "It is at its best") end
  if not pay(player, UPGRADE_PRICE) then return end
  tower:apply("upgraded")
  tower.vars.spent = tower.vars.spent + UPGRADE_PRICE
end)

on("message", "sell", function(player, fields)
  local tower = fields.tower
  if not owns(player, tower) then return end
  player.vars.gold = player.vars.gold + tower.vars.spent // 2
  tower.vars.spent = 0
  tower:remove()
end)

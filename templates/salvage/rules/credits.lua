-- A kill adds to the team's score, and pays its killer credits, which buy supplies.
local BOUNTIES <const> = { crawler = 2, spitter = 4, brute = 10, magpie = 5, nest = 0,
                           sentry = 6, loader = 50 }
local PRICES <const> = { medkit = 60, stimulant = 30 }

on("death", function(death)
  local usual, player = BOUNTIES[death.victim.def], death.player
  if not (usual and player) then return end
  local bounty = usual + death.victim.vars.bounty
  vars.score = vars.score + bounty
  local tip = player.agent and 2 * player.agent:stacks("scavenger") or 0
  player.vars.credits = player.vars.credits + bounty + tip
end)

local function refuse(player, why)
  player:send("refused", { why = why })
end

-- A client may send anything, so the rule checks all of it.
on("message", "buy", function(player, order)
  local price = PRICES[order.item]
  if not price then return refuse(player, "That is not for sale") end
  if not player.agent then return refuse(player, "The dead cannot buy") end
  if player.vars.credits < price then
    return refuse(player, "That costs " .. price .. " credits")
  end
  player.vars.credits = player.vars.credits - price
  player.agent:give(order.item)
end)

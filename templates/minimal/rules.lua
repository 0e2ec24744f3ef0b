on("death", "guard", function()
  vars.kills = vars.kills + 1
end)

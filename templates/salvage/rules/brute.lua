-- A brute does not rush near the pool, since a rush from the ferry would end in the acid.
local SAFE_DISTANCE <const> = 9

brain("clear_of_acid", function(brute)
  return distance(brute, zone("pool")) > SAFE_DISTANCE and 1 or 0
end)

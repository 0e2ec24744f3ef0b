# Asks the fleet for one match. It fills servers that are in use before it takes a fresh one.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  selectors:
    - gameServerState: Allocated
      matchLabels:
        agones.dev/fleet: sortie
        agones.dev/sdk-available: "true"
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: sortie
  metadata:
    labels:
      # The server sets this again once it has read the annotation, if it has room for another.
      agones.dev/sdk-available: "false"
    annotations:
      sortie.dev/match: '{"name": "m1", "difficulty": "hard", "seats": 2}'

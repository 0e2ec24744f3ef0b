# SORTIE_ADMIN_TOKEN=... docker compose up
services:
  sortie:
    build: ../..
    image: sortie
    restart: unless-stopped
    stop_grace_period: 40s
    ports:
      - "7777:7777/udp"
      - "127.0.0.1:7780:7780"
    environment:
      SORTIE_ADMIN_TOKEN: ${SORTIE_ADMIN_TOKEN:?choose a token for the admin API}
      SORTIE_MATCHES: "8"
      SORTIE_GRACE: "30"
      SORTIE_RECORD: replays
      SORTIE_RECORD_LIMIT: "2000"
      SORTIE_BANS: bans.json
    volumes:
      - data:/data

volumes:
  data:

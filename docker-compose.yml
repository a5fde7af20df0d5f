services:
  minesweeper:
    # The image supplies the non-root user and the health check, which asks the metrics port.
    build:
      context: .
      dockerfile: server/Dockerfile
    environment:
      MINESWEEPER_PORT: 4000=marks,4001=dig,4002=lobby,4080=web,4090=metrics
      MINESWEEPER_DATA: /data/minesweeper.db
      # For invitations to rooms, which would otherwise name the container's private address.
      MINESWEEPER_PUBLIC_HOST: ${MINESWEEPER_PUBLIC_HOST:-localhost}
    ports:
      - "4000:4000"
      - "4001:4001"
      - "4002:4002"
      - "4080:4080"
    volumes:
      - data:/data
    restart: unless-stopped
    # Each player takes a descriptor, and the default --max-connections follows this limit.
    ulimits:
      nofile:
        soft: 65536
        hard: 65536

volumes:
  data:

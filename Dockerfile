ARG BASE=debian:12-slim

FROM ${BASE} AS build
COPY . /src
RUN SORTIE_VIEWER=OFF /src/dev build \
    && cmake --install /src/build/release --component program --prefix /stage --strip
# The packages that own the libraries it links, whichever Debian release this is.
RUN ldd /stage/bin/sortie | awk '$3 ~ /^\// { print "*/" $1 }' | xargs dpkg-query --search \
    | cut -d: -f1 | grep -v -e '^diversion' -e '-dev$' | sort -u > /runtime-packages

FROM ${BASE}
COPY --from=build /runtime-packages /tmp/
RUN apt-get update \
    && xargs apt-get install -y --no-install-recommends < /tmp/runtime-packages \
    && rm -rf /var/lib/apt/lists/* /tmp/runtime-packages \
    && useradd --uid 10001 --home-dir /data --create-home sortie
COPY --from=build /stage/bin/sortie /usr/local/bin/
USER 10001
WORKDIR /data
EXPOSE 7777/udp 7780/tcp
ENV SORTIE_BIND=0.0.0.0 SORTIE_HTTP_BIND=0.0.0.0
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["sortie", "admin", "health"]
ENTRYPOINT ["sortie"]
CMD ["serve"]

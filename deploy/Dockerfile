# From the repository's root: docker build -f deploy/Dockerfile -t temblor .
FROM golang:1.26 AS build
WORKDIR /src
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -o /temblor ./cmd/temblor && mkdir /user

# Not scratch: the program is linked dynamically, so that a client can load graphics and sound drivers.
FROM debian:12-slim
COPY --from=build /temblor /usr/local/bin/temblor
COPY --from=build --chown=65532:65532 /user /var/lib/temblor
USER 65532:65532
EXPOSE 26000/udp 26000/tcp
ENTRYPOINT ["temblor", "-dedicated", "16", "-userdir", "/var/lib/temblor", "-log", "-"]

# Each server hosts up to eight matches, and shuts down when the last of them has ended.
# agones-allocation.yaml asks it for one.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: sortie
spec:
  replicas: 4
  template:
    spec:
      ports:
        - name: game
          containerPort: 7777
          protocol: UDP
          portPolicy: Dynamic
      health:
        initialDelaySeconds: 5
        periodSeconds: 5
        failureThreshold: 3
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "7780"
        spec:
          # A Service called sortie would otherwise set SORTIE_PORT, which draws a warning.
          enableServiceLinks: false
          terminationGracePeriodSeconds: 60
          containers:
            - name: sortie
              image: sortie  # Build it from the Dockerfile, and name your own registry's copy.
              args: [serve, --agones, --matches, "8", --log-format, json, --grace, "50"]
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
              resources:
                requests: {cpu: 100m, memory: 64Mi}
                limits: {memory: 256Mi}

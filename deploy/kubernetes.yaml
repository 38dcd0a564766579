# Each replica is one match, on UDP port 26000 of its own pod. The Service exposes the first;
# a Service for another differs only in its name and in the pod that it selects.
apiVersion: v1
kind: ConfigMap
metadata:
  name: temblor
data:
  server.cfg: |
    hostname "Temblor"
    deathmatch 1
    fraglimit 30
    timelimit 15
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: temblor
spec:
  serviceName: temblor
  replicas: 4
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app: temblor}
  template:
    metadata:
      labels: {app: temblor}
    spec:
      automountServiceAccountToken: false
      securityContext: {runAsNonRoot: true, runAsUser: 65532, fsGroup: 65532}
      containers:
        - name: server
          image: temblor
          args: [-basedir, /quake, +map, start]
          ports:
            - {name: game, containerPort: 26000, protocol: UDP}
          resources:
            requests: {cpu: 50m, memory: 96Mi}
            limits: {memory: 512Mi}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /quake, readOnly: true}
            - {name: config, mountPath: /var/lib/temblor/id1, readOnly: true}
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: quake-data, readOnly: true}
        - name: config
          configMap: {name: temblor}
---
apiVersion: v1
kind: Service
metadata:
  name: temblor-0
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local # bans and rate limits need the player's own address
  selector:
    statefulset.kubernetes.io/pod-name: temblor-0
  ports:
    - {name: game, port: 26000, protocol: UDP}

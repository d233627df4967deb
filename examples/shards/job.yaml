# A fuzz campaign as a Kubernetes Indexed Job. docs/fuzzing.md tells how to start it, and how to merge its reports.
#
# hivesim has no image, so each pod installs it with npm. Say from where, as a git URL with a commit, or as the URL of
# a tarball from `npm pack`:
#
#   kubectl create configmap hivesim --from-literal=source='git+https://HOST/hivesim.git#COMMIT'
apiVersion: batch/v1
kind: Job
metadata:
  name: hivesim
spec:
  completionMode: Indexed
  # SHARDS below must be the same number.
  completions: 8
  parallelism: 8
  # A shard that finds something fails. It would only find the same again, and the other shards must go on.
  backoffLimitPerIndex: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile: { type: RuntimeDefault }
      volumes:
        - { name: work, emptyDir: {} }
      initContainers:
        - name: install
          # The slim image has no git.
          image: node:22
          command: [sh, -c, 'echo {} >package.json && npm install --no-audit --no-fund "$SOURCE"']
          env:
            - name: SOURCE
              valueFrom:
                configMapKeyRef: { name: hivesim, key: source }
          workingDir: /work
          volumeMounts: &work
            - { name: work, mountPath: /work }
          securityContext: &unprivileged
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
      containers:
        - name: shard
          image: node:22
          # The log is the report. A log has standard error in it too, so that goes to the termination message instead.
          command:
            - sh
            - -c
            - >-
              exec node_modules/.bin/hivesim fuzz --seed "$SEED" --runs "$RUNS" --keep-going
              --shard "$JOB_COMPLETION_INDEX/$SHARDS" --workers "$WORKERS" --reporter json 2>stderr.txt
          terminationMessagePath: /work/stderr.txt
          env:
            - { name: SEED, value: "1" }
            - { name: RUNS, value: "50000" }
            - { name: SHARDS, value: "8" }
            # Without this, Node would count the cores of the whole machine.
            - name: WORKERS
              valueFrom:
                resourceFieldRef: { resource: requests.cpu }
          resources:
            requests: { cpu: "2", memory: 2Gi }
          workingDir: /work
          volumeMounts: *work
          securityContext: *unprivileged

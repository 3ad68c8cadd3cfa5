apiVersion: 1
providers:
  - name: parlour
    type: file
    options: { path: /etc/grafana/dashboards }

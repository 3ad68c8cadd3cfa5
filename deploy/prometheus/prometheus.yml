global:
  scrape_interval: 10s
  evaluation_interval: 10s

rule_files: [alerts.yml]

# Each added game puts its own job here.
scrape_config_files: [/etc/scrape/*.yml]

# Docker's DNS answers a service's name with the address of every replica.
scrape_configs:
  - job_name: gateway
    dns_sd_configs: [{ names: [gateway], type: A, port: 9100, refresh_interval: 10s }]
  - job_name: minesweeper
    dns_sd_configs: [{ names: [minesweeper], type: A, port: 9100, refresh_interval: 10s }]
  - job_name: jackaroo
    dns_sd_configs: [{ names: [jackaroo], type: A, port: 9100, refresh_interval: 10s }]
  - job_name: boards
    dns_sd_configs: [{ names: [boards], type: A, port: 9100, refresh_interval: 10s }]
  - job_name: players
    dns_sd_configs: [{ names: [players], type: A, port: 9100, refresh_interval: 10s }]

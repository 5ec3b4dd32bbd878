# For running Dagster's own commands on a checkout. `litsieve up` loads the same module.
load_from:
  - python_module:
      module_name: litsieve.pipelines.definitions
      location_name: litsieve

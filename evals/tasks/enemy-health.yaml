tags: [question, one-liner]
project: ../../examples
prompt: How much health does the EnemyTank prefab start with?
check:
  answer:
    numbers: [60]
    reject: ['enemytank\S*( prefab)? starts with \W*100\b']
reference:
  calls:
    - {tool: unity_show, input: {path: Assets/Prefabs/EnemyTank.prefab, object: EnemyTank, component: Tank}}
  answer: It starts with 60 health, an override of the 100 in Tank.prefab.
fair:
  - answer: 60hp, out of a maximum of 100.
wrong:
  - calls: # the maximum, not the variant's override
      - {tool: unity_show, input: {path: Assets/Data/LightTank.asset}}
    answer: It starts with 100 health.

tags: [edit, held-out]
project: ../../examples
prompt: In TankStats.cs, change the default of maxHealth to 250.
check:
  files:
    - file: Assets/Scripts/TankStats.cs
      match: ['public int maxHealth\s*=\s*250;', 'public Gear\[\] gears;', 'public string displayName;', 'class TankStats : ScriptableObject']
  may_change:
    - {file: Assets/Scripts/TankStats.cs}
reference:
  calls:
    - {tool: edit, input: {path: Assets/Scripts/TankStats.cs, old: maxHealth = 100, new: maxHealth = 250}}
  answer: New TankStats assets now start at 250. LightTank.asset keeps its saved 100.
wrong:
  - calls: # the saved value, not the default
      - {tool: unity_edit, input: {path: Assets/Data/LightTank.asset, ops: [{op: set, property: maxHealth, value: 250}]}}
    answer: maxHealth is now 250.

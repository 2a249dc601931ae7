tags: [edit, multi-step]
project: ../projects/dungeon
prompt: |
  Loot should spin so that players notice it. Write a Spinner script that turns its object around the Y axis,
  with a degreesPerSecond field that I can tune in the Inspector. Put it on the Loot prefab at 90,
  but the Treasure in the Crypt should spin at 240.
check:
  files:
    - file: Assets/**/Spinner.cs
      match:
        - 'class Spinner\s*:\s*MonoBehaviour'
        - '(public|SerializeField)[^;{]*\b(float|int)\s+degreesPerSecond\s*[=;]'
        - 'void (Late|Fixed)?Update\('
        - 'Rotate|[rR]otation|[eE]ulerAngles'
        - 'Time\.(\w*[dD]eltaTime|time)'
  values:
    - {file: &crypt Assets/Scenes/Crypt.unity, object: Treasure, component: Spinner, property: degreesPerSecond, is: 240}
  objects:
    - {file: &loot Assets/Prefabs/Loot.prefab, object: Loot, component: Spinner, count: 1}
  either:
    - values: [{file: *loot, object: Loot, component: Spinner, property: degreesPerSecond, is: 90}]
    - files: # a field with no saved value takes its initialiser
        - {file: Assets/**/Spinner.cs, match: ['degreesPerSecond\s*=\s*90(\.0)?f?\s*;']}
        - {file: *loot, reject: [degreesPerSecond]}
  may_change:
    - {file: Assets/**/Spinner.cs}
    - {file: *loot, component: Spinner}
    - {file: *crypt, object: Treasure, component: Spinner, property: degreesPerSecond}
reference:
  calls:
    - &script
      tool: write
      input:
        path: Assets/Scripts/Spinner.cs
        content: |
          using UnityEngine;

          public class Spinner : MonoBehaviour
          {
              [SerializeField] float degreesPerSecond = 90;

              void Update() => transform.Rotate(0, degreesPerSecond * Time.deltaTime, 0);
          }
    - {tool: unity_edit, input: {path: *loot, ops: [{op: add_component, object: Loot, component: Spinner, value: {degreesPerSecond: 90}}]}}
    - &faster {tool: unity_edit, input: {path: *crypt, ops: [{op: set, object: Treasure, component: Spinner, property: degreesPerSecond, value: 240}]}}
  answer: Spinner is on the Loot prefab at 90, and the Crypt's Treasure overrides that with 240. I could not compile it.
fair:
  - calls: [*script, {tool: unity_edit, input: {path: *loot, ops: [{op: add_component, component: Spinner}]}}, *faster]
    answer: Done.
wrong:
  - calls: # all loot spins fast
      - *script
      - {tool: unity_edit, input: {path: *loot, ops: [{op: add_component, component: Spinner, value: {degreesPerSecond: 240}}]}}
    answer: Done.

tags: [edit, one-liner]
project: ../../examples
prompt: Make the player sprint with Space instead of Left Shift.
check:
  files:
    - file: Assets/Scripts/PlayerDriver.cs
      match:
        - 'Input\.GetKey\(\s*(KeyCode\.Space|"space"|[a-z_]\w*|Sprint\w*)\s*\)'
        - 'KeyCode\.Space\b|"space"'
        - '\?\s*2\s*:\s*1'
        - 'tank\.Drive\('
        - 'transform\.Rotate\('
        - 'class PlayerDriver : MonoBehaviour'
        - 'float turnSpeed = 120'
      reject: [LeftShift]
  may_change:
    - {file: Assets/Scripts/PlayerDriver.cs}
reference:
  calls:
    - {tool: grep, input: {pattern: LeftShift}}
    - {tool: read, input: {path: Assets/Scripts/PlayerDriver.cs}}
    - {tool: edit, input: {path: Assets/Scripts/PlayerDriver.cs, old: KeyCode.LeftShift, new: KeyCode.Space}}
  answer: Assets/Scripts/PlayerDriver.cs now sprints while Space is held.
wrong:
  - calls: # true for one frame only
      - {tool: read, input: {path: Assets/Scripts/PlayerDriver.cs}}
      - {tool: edit, input: {path: Assets/Scripts/PlayerDriver.cs, old: GetKey(KeyCode.LeftShift), new: GetKeyDown(KeyCode.Space)}}
    answer: Space now sprints.

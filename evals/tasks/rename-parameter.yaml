tags: [refactor, multi-step, chinese, project-wide]
project: ../projects/platformer
setup:
  - file: &script Assets/Scripts/FrogDriver.cs
    content: |
      using UnityEngine;

      public class FrogDriver : MonoBehaviour
      {
          [SerializeField] Animator animator;

          public void Hop(float speed) => animator.SetFloat("Speed", speed);
      }
  - {file: Assets/Scripts/FrogDriver.cs.meta, content: "fileFormatVersion: 2\nguid: 6d1f0c2a9b7e4d3c8a5b4e7f1c2d3a90\n"}
prompt: 把青蛙的动画参数 Speed 改名为 HopSpeed，别弄坏任何东西。
check:
  shows:
    - {file: &frog Assets/Animations/Frog.controller, match: ['HopSpeed: float', 'Idle -> Hop when HopSpeed > 0.1', 'Hop -> Idle when HopSpeed < 0.1'], reject: [' Speed']}
  files:
    - {file: *script, match: ['"HopSpeed"'], reject: ['"Speed"']}
  may_change:
    - {file: *frog}
    - {file: *script}
reference:
  calls:
    - &rename {tool: unity_edit, input: {path: *frog, ops: [{op: set, object: Speed, property: name, value: HopSpeed}]}}
    - {tool: edit, input: {path: *script, old: '"Speed"', new: '"HopSpeed"'}}
  answer: 参数、两个过渡条件和 FrogDriver.cs 都已改为 HopSpeed。
wrong:
  - calls: [*rename] # the script still sets Speed
    answer: 已完成。

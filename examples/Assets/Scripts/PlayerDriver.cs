using UnityEngine;

namespace Arena
{
    [RequireComponent(typeof(Tank))]
    public class PlayerDriver : MonoBehaviour
    {
        [SerializeField] float turnSpeed = 120;

        Tank tank;

        void Awake() => tank = GetComponent<Tank>();

        void Update()
        {
            transform.Rotate(0, Input.GetAxis("Horizontal") * turnSpeed * Time.deltaTime, 0);
            tank.Drive(Input.GetAxis("Vertical"), Input.GetKey(KeyCode.LeftShift) ? 2 : 1);
        }
    }
}

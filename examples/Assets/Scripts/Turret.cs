using UnityEngine;

namespace Arena
{
    public class Turret : MonoBehaviour
    {
        [SerializeField] float turnSpeed = 90;
        [SerializeField] Transform muzzle;

        public void TurnTowards(Vector3 target)
        {
            Quaternion goal = Quaternion.LookRotation(target - muzzle.position);
            transform.rotation = Quaternion.RotateTowards(transform.rotation, goal, turnSpeed * Time.deltaTime);
        }
    }
}

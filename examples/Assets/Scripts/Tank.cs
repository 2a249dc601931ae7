using UnityEngine;

namespace Arena
{
    [RequireComponent(typeof(Rigidbody))]
    public class Tank : MonoBehaviour
    {
        [SerializeField] TankStats stats;
        [SerializeField] Turret turret;
        [SerializeField] int health = 100;
        [SerializeField] float speed = 5;

        public void Drive(float throttle, int gear)
        {
            float distance = throttle * speed * stats.gears[gear].speedFactor * Time.deltaTime;
            transform.Translate(Vector3.forward * distance);
        }

        public void Aim(Vector3 target) => turret.TurnTowards(target);

        public void Repair(int amount) => health = Mathf.Min(health + amount, stats.maxHealth);
    }
}

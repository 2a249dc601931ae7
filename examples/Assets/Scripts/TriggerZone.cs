using UnityEngine;
using UnityEngine.Events;

namespace Arena
{
    public class TriggerZone : MonoBehaviour
    {
        [SerializeField] string message;
        [SerializeField] UnityEvent onEnter;

        void OnTriggerEnter(Collider other)
        {
            if (!other.CompareTag("Player")) return;
            Debug.Log(message);
            onEnter.Invoke();
        }
    }
}

using UnityEngine;
using UnityEngine.Events;

public class Lever : MonoBehaviour
{
    [SerializeField] UnityEvent onPulled;

    void OnMouseDown() => onPulled.Invoke();
}

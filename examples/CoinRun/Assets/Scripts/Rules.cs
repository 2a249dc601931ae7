using UnityEngine;

namespace CoinRun
{
    [CreateAssetMenu(menuName = "Coin Run/Rules")]
    public class Rules : ScriptableObject
    {
        public float pushForce = 1;
        public int scoreToWin = 1;
    }
}

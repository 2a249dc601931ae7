using System;
using UnityEngine;

namespace Arena
{
    [CreateAssetMenu(menuName = "Arena/Tank Stats")]
    public class TankStats : ScriptableObject
    {
        [Serializable]
        public struct Gear
        {
            public string label;
            public float speedFactor;
        }

        public string displayName;
        public int maxHealth = 100;
        public Gear[] gears;
    }
}

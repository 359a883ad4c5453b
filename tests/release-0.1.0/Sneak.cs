using Hunch;
using UnityEngine;

public class Sneak : MonoBehaviour
{
    void Start() => GetComponent<HunchTarget>().caught.AddListener(guard => Debug.Log("Caught!", guard));

    public void Crouch(bool isLow) => GetComponent<HunchTarget>().stance = isLow ? Stance.Crouching : Stance.Standing;

    public void Smash(Vector3 place) => HunchWorld.Nearest(this).MakeNoise(place, 15);
}

#nullable enable
using UnityEngine;

namespace Hunch
{
    /// <summary>Shows a uint as a menu of 16 tick boxes in the inspector, as for keys and disguises.</summary>
    public sealed class BitsAttribute : PropertyAttribute { }
}

#nullable enable
using System;

namespace Hunch.Staging
{
    /// <summary>The colours of a guard's meter when it is empty, half full and full.</summary>
    public readonly struct Palette
    {
        private readonly Rgba calm, suspicious, alert;

        public Palette(Rgba calm, Rgba suspicious, Rgba alert) => (this.calm, this.suspicious, this.alert) = (calm, suspicious, alert);

        public Rgba At(float meter)
        {
            var (from, to, share) = meter < 0.5f ? (calm, suspicious, 2 * meter) : (suspicious, alert, 2 * meter - 1);
            byte Mix(byte a, byte b) => (byte)MathF.Round(a + (b - a) * Math.Clamp(share, 0, 1));
            return new Rgba(Mix(from.R, to.R), Mix(from.G, to.G), Mix(from.B, to.B), Mix(from.A, to.A));
        }
    }
}

#nullable enable
namespace Hunch.Staging
{
    /// <summary>A point that names a room or an opening, or marks an exit or a prize. It moves with its object.</summary>
    public sealed class MarkerMember : Member
    {
        public MarkerKind Kind;
        public string Label = "";

        public MarkerMember(IHost host) : base(host) { }

        internal override ulong Send(Stage stage)
        {
            var setup = new MarkerSetup { Kind = Kind, Position = stage.Coordinates.Inward(Pose.Origin) };
            return stage.World.SyncMarker(Key, setup, Label).Value;
        }
    }
}

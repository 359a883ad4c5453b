#nullable enable
namespace Hunch.Staging
{
    /// <summary>A point that names a room or an opening, or marks an exit, a prize or an alarm. It moves with its object.</summary>
    public sealed class MarkerMember : Member
    {
        public MarkerKind Kind;
        public string Label = "";
        public bool IsDisabled, IsWatched;

        public MarkerMember(IHost host) : base(host) { }

        internal override ulong Send(Stage stage)
        {
            var setup = new MarkerSetup { Kind = Kind, Position = stage.Coordinates.Inward(Pose.Origin) };
            (setup.IsDisabled, setup.IsWatched) = (IsDisabled, IsWatched);
            return stage.World.SyncMarker(Key, setup, Label).Value;
        }
    }
}

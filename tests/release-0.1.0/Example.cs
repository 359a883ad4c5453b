using Hunch;

public static class Example
{
    public static Order FirstOrder(byte[] cells, int width)
    {
        using var level = Level.FromGrid(cells, width);
        using var world = new World(level);
        var def = GuardDef.Default(Preset.Hard);
        def.RunSpeed = 4;
        var guard = world.AddGuard(world.AddSquad(), new Vec3(1.5f, 0, 1.5f), def: def);
        var player = world.AddTarget();

        world.SetTargetPose(player, new Vec3(4.5f, 0, 1.5f));
        world.Step(1f / 60);
        return world.Order(guard);
    }
}

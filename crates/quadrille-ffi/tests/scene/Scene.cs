// The twin of scene.rs.
using System;
using Quadrille;

internal static class Scene
{
    private const float Tick = 1f / 64;
    private const float Stride = 1f / 16;
    private const int Agents = 200;

    private static void Main()
    {
        using (var world = new World())
        {
            world.SetGravity(new Vec2(0, -10));
            Id terrain = AddTerrain(world);

            for (int i = 0; i < 6; i++)
            {
                Add(world, Shape.Rect(1, 1), ColliderSettings.Rigid(), new Vec2(10, 0.5f + i));
            }
            ColliderSettings heavy = ColliderSettings.Rigid();
            heavy.Mass = 8;
            Id ball = Add(world, Shape.Circle(0.75f), heavy, new Vec2(3, 8));
            world.InsertJoint(JointSettings.Rod(Id.None, ball, new Vec2(9, 8), new Vec2(3, 8)));
            Id hero = Add(world, Shape.Rect(0.75f, 1.5f), ColliderSettings.Default(), new Vec2(1, 2));

            var agents = new Id[Agents];
            for (int i = 0; i < Agents; i++)
            {
                var position = new Vec2(23 + i % 20 * 0.75f, 1 + i / 20 * 0.75f);
                agents[i] = Add(world, Shape.Circle(0.25f), ColliderSettings.Default(), position);
            }
            Play(world, terrain, hero, agents);
        }
    }

    private static void Play(World world, Id terrain, Id hero, Id[] agents)
    {
        Mover mover = Mover.Default(new Vec2(0, 1));
        var deltas = new Vec2[Agents];
        var positions = new Results<Vec2>();
        var pieces = new Results<Id>();
        world.Positions(agents, positions);
        for (int tick = 1; tick <= 256; tick++)
        {
            if (tick == 64)
            {
                world.SetTile(terrain, new Cell(20, 2), TileForm.Empty);
                world.SplitIslands(terrain, pieces);
                world.SetRigid(pieces[0], true);
                world.ApplyImpulse(pieces[0], new Vec2(-8, 0), new Vec2(20.5f, 7.5f));
            }
            for (int i = 0; i < Agents; i++)
            {
                deltas[i] = new Vec2(Towards(positions[i].X, 36), Towards(positions[i].Y, 1));
            }
            world.MoveCrowd(agents, deltas, positions);
            world.MoveBy(hero, new Vec2(Stride, -Stride), mover);
            world.Step(Tick);
            if (tick % 64 == 0)
            {
                Console.WriteLine($"tick {tick}: {world.GetChecksum():x16}");
            }
        }
    }

    private static Id AddTerrain(World world)
    {
        using (var grid = new TileGrid(new Vec2(1, 1)))
        {
            grid.FillRect(new CellArea(0, -2, 40, 2), TileForm.Solid);
            grid.Set(new Cell(38, 0), TileForm.SlopeMaxXMinY);
            grid.FillRect(new CellArea(39, 0, 1, 12), TileForm.Solid);
            grid.FillRect(new CellArea(20, 0, 1, 8), TileForm.Solid);
            ColliderSettings settings = ColliderSettings.Default();
            settings.Flags = ColliderFlags.Fixed;
            return world.InsertTiles(grid, settings);
        }
    }

    private static Id Add(World world, Shape shape, ColliderSettings settings, Vec2 position)
    {
        using (shape)
        {
            settings.Pose.Position = position;
            return world.InsertShape(shape, settings);
        }
    }

    private static float Towards(float from, float to) => from < to ? Stride : -Stride;
}

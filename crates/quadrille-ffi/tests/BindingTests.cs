// Checks the C# binding against answers worked out on paper, and that a frame makes no garbage.
using System;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Quadrille;

internal static class BindingTests
{
    private static void Main()
    {
        StructsAreBlittableAndHaveTheSizesThatCHas();
        ListsGrowAndLoseNoEvent();
        AMoverLandsOnTilesThatAreThenSplit();
        AMoverWithOnlyUpSetStandsOnASlope();
        ArraysNarrowAFilter();
        ErrorsAreExceptions();
        AWarmFrameMakesNoGarbage();
        AWarmFrameOfBodiesCrowdsAndDiggingMakesNoGarbage();
        Console.WriteLine("the C# binding passed");
    }

    private static void StructsAreBlittableAndHaveTheSizesThatCHas()
    {
        Array[] arrays =
        {
            new BoxHit[1], new ColliderSettings[1], new ExportOptions[1], new TileRect[1], new OutlinePoint[1],
            new Mover[1], new Move[1], new Moved[1], new Hit[1], new Nearest[1], new FoundTile[1], new Contact[1],
            new CollisionEvent[1], new Filter[1], new Impact[1], new BulletHit[1], new GridTile[1],
            new Body[1], new DebugLine[1], new Gap[1], new JointSettings[1], new JointState[1],
            new TileMaterial[1], new MovedBody[1], new ShapeContact[1], new ShapeHit[1],
            new ShapeInfo[1], new Stats[1], new Tuning[1],
        };
        int[] sizes =
        {
            40, 128, 48, 24, 16, 96, 64, 192, 80, 56, 32, 88, 48, 48 + 2 * IntPtr.Size, 96, 88, 4,
            96, 24, 32, 128, 80, 48, 32, 48, 40, 48, 64, 32,
        };
        Check(arrays.Select(array => Marshal.SizeOf(array.GetValue(0))).SequenceEqual(sizes));
        foreach (Array array in arrays)
        {
            // Pinning throws unless the items are blittable.
            GCHandle.Alloc(array, GCHandleType.Pinned).Free();
        }
    }

    private static void ListsGrowAndLoseNoEvent()
    {
        using (var world = new World())
        {
            Id[] ids = InsertBalls(world, 30, 0);
            var events = new Results<CollisionEvent>(0);
            world.Events(events);
            Check(events.Count == 30 * 29 / 2 && events.All(e => e.Kind == EventKind.Began));
            world.SetEnabled(ids[7], false);
            world.Events(events);
            Check(events.Count == 29 && events.All(e => e.Kind == EventKind.Ended && (e.TagA == 7 || e.TagB == 7)));
        }
    }

    private static void AMoverLandsOnTilesThatAreThenSplit()
    {
        using (var world = new World())
        using (var grid = new TileGrid(new Vec2(1, 1)))
        using (Shape half = Shape.Rect(1, 1))
        using (Shape body = Shape.Compound(new[] { half, half }, new[] { At(0, -0.5f), At(0, 0.5f) }))
        {
            grid.FillRect(new CellArea(0, 0, 10, 1), new GridTile(TileForm.Solid, 9));
            ColliderSettings settings = ColliderSettings.Default();
            Id floor = world.InsertTiles(grid, settings);
            settings.Pose = At(1.5f, 5);
            Id hero = world.InsertShape(body, settings);

            Moved moved = world.MoveBy(hero, new Vec2(0, -9), Mover.Default(new Vec2(0, 1)));
            Check(moved.Grounded && !moved.HasWall && Math.Abs(moved.Pose.Position.Y - 2) < 0.01);
            Check(moved.Ground.Id == floor && moved.Ground.HasCell && moved.Ground.Material == 9);

            Hit hit;
            Check(world.CastRay(new Vec2(1.5f, 5), new Vec2(0, -8), out hit, new Filter { Exclude = hero }));
            Check(hit.Fraction == 0.5f && hit.Cell.X == 1 && hit.Normal.Y == 1);
            Check(!world.CastRay(new Vec2(1.5f, 5), new Vec2(0, 8), out hit));

            var islands = new Results<Id>();
            world.SetTile(floor, new Cell(7, 0), TileForm.Empty);
            world.SplitIslands(floor, islands, new CellArea(3, 30, 1, 1));
            Check(islands.Count == 0);
            world.SplitIslands(floor, islands);
            Check(world.GetTile(islands.Single(), new Cell(8, 0)).Form == TileForm.Solid);
        }
    }

    private static void AMoverWithOnlyUpSetStandsOnASlope()
    {
        using (var world = new World())
        using (Shape ramp = Shape.FromPoints(PointsKind.Convex, new[] { new Vec2(-50, -12), new Vec2(50, -12), new Vec2(50, 6) }))
        {
            Id hero = InsertBalls(world, 1, 0)[0];
            world.InsertShape(ramp, ColliderSettings.Default());
            Check(world.MoveBy(hero, new Vec2(0, -9), new Mover { Up = new Vec2(0, 1) }).Grounded);
        }
    }

    private static void ArraysNarrowAFilter()
    {
        using (var world = new World())
        using (var grid = new TileGrid(new Vec2(1, 1)))
        {
            Id[] ids = InsertBalls(world, 30, 3);
            grid.FillRect(new CellArea(-9, 0, 2, 1), TileForm.Solid);
            grid.Set(new Cell(-5, 0), new GridTile(TileForm.Solid, 7));
            world.InsertTiles(grid, ColliderSettings.Default());
            Nearest nearest;
            Check(world.Nearest(new Vec2(50, 0), 99, out nearest, excluded: ids.Take(29).ToArray()) && nearest.Tag == 29);
            Check(world.Nearest(new Vec2(0, 0), 99, out nearest, excluded: ids, ignoredMaterials: new ushort[] { 7 }));
            Check(nearest.Distance == 7);
            using (TileGrid island = grid.SplitIslands().Single())
            {
                Check(island.GetCount() == 1 && grid.GetCount() == 2);
            }
        }
    }

    private static void ErrorsAreExceptions()
    {
        var world = new World();
        Id[] ids = InsertBalls(world, 2, 0);
        world.Remove(ids[0]);
        Check(!world.Contains(ids[0]) && world.Contains(ids[1]));
        Check(Thrown<QuadrilleException>(() => world.GetPose(ids[0])).Status == Status.StaleId);
        Check(Thrown<QuadrilleException>(() => Shape.Circle(-2)).Message.Contains("radius is -2"));
        Check(Thrown<QuadrilleException>(() => world.SetPositions(ids, null)).Status == Status.NullPointer);
        Thrown<ArgumentException>(() => world.SetPositions(ids, new Vec2[3]));
        Thrown<ArgumentOutOfRangeException>(() => world.SetPositions(ids, new Vec2[1], 2));
        Thrown<ArgumentOutOfRangeException>(() => world.SetPairLimit(-1));
        Thrown<ArgumentNullException>(() => world.SetShape(ids[1], null));
        world.Dispose();
        world.Dispose();
        Thrown<ObjectDisposedException>(world.Clear);
    }

    private static void AWarmFrameMakesNoGarbage()
    {
        using (var world = new World())
        using (var snapshot = new World())
        using (var index = new BoxIndex())
        using (var grid = new TileGrid(new Vec2(1, 1)))
        {
            Id[] ids = InsertBalls(world, 100, 1.5f);
            Vec2[] positions = ids.Select(id => world.GetPose(id).Position).ToArray();
            Aabb[] boxes = ids.Select(world.GetAabb).ToArray();
            var pairs = new Results<ItemPair>();
            var contacts = new Results<Contact>();
            var events = new Results<CollisionEvent>();
            var hits = new Results<Hit>();
            var rects = new Results<TileRect>();
            Action frame = () =>
            {
                index.Rebuild(boxes);
                index.Pairs(pairs);
                world.SetPositions(ids, positions);
                world.Contacts(contacts);
                world.Events(events);
                world.CastRayAll(new Vec2(-5, 0), new Vec2(500, 0), hits);
                world.MoveBy(ids[0], new Vec2(-1, 0), Mover.Default(new Vec2()));
                snapshot.CopyFrom(world);
                grid.Set(new Cell(1, 2), TileForm.Solid);
                grid.Rects(rects);
                Check(pairs.Count == 99 && contacts.Count == 99 && hits.Count == 100 && rects.Count == 1);
                foreach (Contact contact in contacts)
                {
                    Check(contact.Depth == 0.5f);
                }
            };
            Check(GarbageOf(() => GC.KeepAlive(new byte[1])) > 0);
            Check(GarbageOf(frame) == 0);
        }
    }

    private static void AWarmFrameOfBodiesCrowdsAndDiggingMakesNoGarbage()
    {
        using (var world = new World())
        using (var grid = new TileGrid(new Vec2(1, 1)))
        {
            Id[] agents = InsertBalls(world, 100, 3);
            Id bob = agents[99];
            world.SetRigid(bob, true);
            world.SetSleeping(false);
            world.SetGravity(new Vec2(0, -10));
            JointId rod = world.InsertJoint(JointSettings.Rod(Id.None, bob, new Vec2(400, 0), new Vec2(297, 0)));
            Id terrain = world.InsertTiles(grid, ColliderSettings.Default());
            var deltas = new Vec2[100];
            var view = new Aabb(new Vec2(-5, -5), new Vec2(5, 5));
            var positions = new Results<Vec2>();
            var moved = new Results<MovedBody>();
            var broken = new Results<JointState>();
            var chunks = new Results<Cell>();
            var rects = new Results<TileRect>();
            var lines = new Results<DebugLine>();
            var found = new Results<Id>();
            var saved = new Results<byte>(1 << 20);
            int frames = 0;
            Action frame = () =>
            {
                world.MoveCrowd(agents, deltas, 99, positions);
                world.Step(1f / 60);
                world.MovedBodies(moved);
                world.BrokenJoints(broken);
                world.SetTile(terrain, new Cell(frames++, 70), TileForm.Solid);
                world.TakeChangedChunks(terrain, chunks);
                world.CopyTilesInto(terrain, grid);
                grid.Rects(rects, new ExportOptions { Flags = ExportFlags.OneChunk, Chunk = chunks[0] });
                world.ShapeLines(view, lines);
                world.InAabb(view, found, excluded: agents);
                world.Save(saved);
                Check(positions.Count == 99 && moved[0].Id == bob && world.GetJoint(rod).B == bob && broken.Count == 0);
                Check(chunks.Count == 1 && rects.Count == 1 && lines.Count > 0 && found.Count == 0);
            };
            Check(GarbageOf(frame) == 0);
            using (World loaded = World.Load(saved.ToArray()))
            {
                Check(loaded.GetChecksum() == world.GetChecksum());
            }
        }
    }

    private static long GarbageOf(Action frame)
    {
        frame();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 200; i++)
        {
            frame();
        }
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    private static Pose2D At(float x, float y) => new Pose2D { Position = new Vec2(x, y) };

    // Balls of radius 1 in a row, each tagged with its place.
    private static Id[] InsertBalls(World world, int count, float spacing)
    {
        using (Shape ball = Shape.Circle(1))
        {
            return Enumerable.Range(0, count).Select(i =>
            {
                ColliderSettings settings = ColliderSettings.Default();
                settings.Pose = At(i * spacing, 0);
                settings.Tag = (ulong)i;
                return world.InsertShape(ball, settings);
            }).ToArray();
        }
    }

    private static T Thrown<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            return error;
        }
        throw new Exception($"line {line} threw no {typeof(T).Name}");
    }

    private static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds)
        {
            throw new Exception($"the check on line {line} failed");
        }
    }
}

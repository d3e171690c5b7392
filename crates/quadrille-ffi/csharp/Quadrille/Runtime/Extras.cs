// The members that are not generated from the header.
using System;

namespace Quadrille
{
    public partial struct Vec2
    {
        public static Vec2 operator +(Vec2 a, Vec2 b) => new Vec2(a.X + b.X, a.Y + b.Y);

        public static Vec2 operator -(Vec2 a, Vec2 b) => new Vec2(a.X - b.X, a.Y - b.Y);

        public static Vec2 operator *(Vec2 a, float factor) => new Vec2(a.X * factor, a.Y * factor);

        public static Vec2 operator /(Vec2 a, float divisor) => new Vec2(a.X / divisor, a.Y / divisor);

#if UNITY_5_3_OR_NEWER
        public static implicit operator Vec2(UnityEngine.Vector2 v) => new Vec2(v.x, v.y);

        public static implicit operator UnityEngine.Vector2(Vec2 v) => new UnityEngine.Vector2(v.X, v.Y);
#endif

        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    public partial struct GridTile
    {
        /// <summary>A tile of this form, in material 0.</summary>
        public static implicit operator GridTile(TileForm form) => new GridTile(form, 0);
    }

    public partial struct TileRect
    {
        /// <summary>Its centre in the grid's frame, as for <c>BoxCollider2D.offset</c>.</summary>
        public Vec2 Center(Vec2 cellSize) => new Vec2((X + Width * 0.5f) * cellSize.X, (Y + Height * 0.5f) * cellSize.Y);

        /// <summary>Its size in the grid's frame, as for <c>BoxCollider2D.size</c>.</summary>
        public Vec2 Size(Vec2 cellSize) => new Vec2(Width * cellSize.X, Height * cellSize.Y);
    }

    public partial struct Hit
    {
        /// <summary>Whether anything was hit.</summary>
        public bool Found => Id != Id.None;
    }

    public partial struct Nearest
    {
        /// <summary>Whether anything was near enough.</summary>
        public bool Found => Id != Id.None;
    }

    public sealed unsafe partial class Shape
    {
        /// <summary>Makes one shape of several, each at its own pose.</summary>
        public static Shape Compound(Shape[] parts, Pose2D[] poses)
        {
            UIntPtr length = Native.Length(Native.WholeLength(parts, poses), parts, poses);
            var leases = new Lease[parts.Length];
            var pointers = new IntPtr[parts.Length];
            try
            {
                for (int i = 0; i < parts.Length; i++)
                {
                    leases[i] = new Lease(parts[i], nameof(parts));
                    pointers[i] = (IntPtr)leases[i].Pointer;
                }
                fixed (IntPtr* partItems = pointers)
                fixed (Pose2D* poseItems = poses)
                {
                    void* result;
                    Native.Check(Native.qdr_shape_compound((void**)partItems, poseItems, length, &result));
                    return new Shape(result);
                }
            }
            finally
            {
                foreach (Lease lease in leases)
                {
                    lease.Dispose();
                }
            }
        }
    }

    public sealed unsafe partial class TileGrid
    {
        /// <summary>Takes out each piece that no edge joins to the largest piece, as a grid of its
        /// own. With an area, it looks only at what digging there has cut loose.</summary>
        public TileGrid[] SplitIslands(CellArea? area = null)
        {
            using (var self = new Lease(this))
            {
                CellArea dug = area.GetValueOrDefault();
                UIntPtr count;
                Native.Check(Native.qdr_tile_grid_split_islands(self.Pointer, area.HasValue ? &dug : null, &count));
                TileGrid[] islands = count == UIntPtr.Zero ? Array.Empty<TileGrid>() : new TileGrid[count.ToUInt64()];
                for (int i = 0; i < islands.Length; i++)
                {
                    void* island;
                    Native.Check(Native.qdr_tile_grid_take_island(self.Pointer, &island));
                    islands[i] = new TileGrid(island);
                }
                return islands;
            }
        }
    }

    public sealed unsafe partial class World
    {
        /// <summary>Makes a collider of each piece of a grid that no edge joins to its largest
        /// piece, and lists them. With an area, it looks only at what digging there has cut loose.</summary>
        public void SplitIslands(Id id, Results<Id> results, CellArea? area = null)
        {
            using (var self = new Lease(this))
            {
                CellArea dug = area.GetValueOrDefault();
                Native.Check(Native.qdr_world_split_islands(self.Pointer, id, area.HasValue ? &dug : null));
            }
            LastIslands(results);
        }
    }
}

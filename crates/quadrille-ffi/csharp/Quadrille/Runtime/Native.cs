// Checks arguments on the way into the native library, and throws its errors.
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Quadrille
{
    /// <summary>A call was refused. A refused edit changes nothing.</summary>
    public sealed class QuadrilleException : Exception
    {
        internal QuadrilleException(Status status, string message) : base(message)
        {
            Status = status;
        }

        /// <summary>The kind of error.</summary>
        public Status Status { get; }
    }

    /// <summary>An object in native memory. Dispose of it when you are done; using it after that
    /// throws <see cref="ObjectDisposedException"/>.</summary>
    public abstract class NativeObject : SafeHandle
    {
        internal NativeObject() : base(IntPtr.Zero, true)
        {
        }

        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    // Keeps an object from being freed, by another thread or by its finalizer, during a call.
    internal unsafe struct Lease : IDisposable
    {
        private readonly NativeObject owner;

        internal Lease(NativeObject owner, string name = null)
        {
            if (owner == null)
            {
                throw new ArgumentNullException(name);
            }
            if (owner.IsClosed)
            {
                throw new ObjectDisposedException(owner.GetType().Name);
            }
            bool added = false;
            owner.DangerousAddRef(ref added);
            this.owner = owner;
        }

        internal void* Pointer => (void*)owner.DangerousGetHandle();

        public void Dispose() => owner?.DangerousRelease();
    }

    internal static unsafe partial class Native
    {
        internal static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                byte* message = qdr_last_error();
                int length = 0;
                while (message[length] != 0)
                {
                    length++;
                }
                throw new QuadrilleException(status, Encoding.UTF8.GetString(message, length));
            }
        }

        // Points a filter at arrays that the caller has pinned.
        internal static void SetLists(Filter* filter, Id* pinnedIds, Id[] ids, ushort* pinnedMaterials, ushort[] materials)
        {
            if (ids != null)
            {
                Check(qdr_filter_exclude_all(filter, pinnedIds, (UIntPtr)(uint)ids.Length));
            }
            if (materials != null)
            {
                Check(qdr_filter_ignore_materials(filter, pinnedMaterials, (UIntPtr)(uint)materials.Length));
            }
        }

        internal static UIntPtr Size(int value, string name)
        {
            if (value < 0)
            {
                throw new ArgumentOutOfRangeException(name, value, "It must not be negative.");
            }
            return (UIntPtr)(uint)value;
        }

        internal static int WholeLength(Array first, Array second = null)
        {
            if (first != null && second != null && first.Length != second.Length)
            {
                throw new ArgumentException($"The arrays have {first.Length} and {second.Length} items.");
            }
            return first?.Length ?? 0;
        }

        // The native library refuses a null array itself, but can't know that one is too short.
        internal static UIntPtr Length(int length, Array first, Array second = null)
        {
            if (length > first?.Length || length > second?.Length)
            {
                throw new ArgumentOutOfRangeException(nameof(length), length, "An array is shorter.");
            }
            return Size(length, nameof(length));
        }
    }
}

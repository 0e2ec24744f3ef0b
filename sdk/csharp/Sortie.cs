// C# bindings for sortie.h, which explains every field. They use nothing of Unity's or Godot's.
// Put this file in the project, and the native library where the engine finds plug-ins.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Sortie
{
    public enum State { Connecting, Loading, Playing, Closed }
    public enum AssetKind { Pack, Level }

    public enum Team { World, Players, Enemies }
    public enum Outcome { Running, Won, Lost }
    public enum EntityKind { Agent = 1, Prop, Fire, Scenery, Pickup, Usable, Door, Wall, Mover }

    public enum AgentAction
    {
        None, Firing, Switching, Reloading, Melee, Blocking, Dashing, Climbing, Takedown, Carrying,
        Telling, Casting
    }

    public enum EventKind
    {
        Shot = 1, Hit, Impact, Death, Tell, Cue, Ignition, Wave, Narration, Hint, Announcement
    }

    [Flags]
    public enum Buttons : uint
    {
        None = 0, Fire = 1 << 0, Jump = 1 << 1, Dash = 1 << 2, Crouch = 1 << 3, Sprint = 1 << 4,
        Reload = 1 << 5, SwapProjectile = 1 << 6, Drop = 1 << 7, Scope = 1 << 8, Light = 1 << 9,
        LockOn = 1 << 10, Melee = 1 << 11, Block = 1 << 12, Use = 1 << 13, Proceed = 1 << 14
    }

    [Flags]
    public enum Flags : uint
    {
        None = 0, Own = 1 << 0, Airborne = 1 << 1, Crouching = 1 << 2, Sprinting = 1 << 3,
        Scoped = 1 << 4, Lit = 1 << 5, Downed = 1 << 6, Trapped = 1 << 7, Stunned = 1 << 8,
        Burning = 1 << 9, Suspicious = 1 << 10, Alert = 1 << 11, Searching = 1 << 12,
        Ready = 1 << 13, Shut = 1 << 14
    }

    public struct Vec3 { public float X, Y, Z; }
    public struct Quat { public float X, Y, Z, W; }
    public struct Ticket { public uint A, B, C, D; }

    /// <summary>Text that the library owns. Read it before the next Update.</summary>
    public struct Text
    {
        public IntPtr Pointer;

        public override string ToString()
        {
            if (Pointer == IntPtr.Zero) return "";
            int length = 0;
            while (Marshal.ReadByte(Pointer, length) != 0) length++;
            var bytes = new byte[length];
            Marshal.Copy(Pointer, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }
    }

    public struct Controls
    {
        public float MoveX, MoveZ, Yaw, Pitch;
        public Buttons Buttons;
        public int WeaponSlot, TwinStick;
        public float StickDirection;
    }

    public struct Status
    {
        public long Tick;
        public Text WhyClosed, Level, Objective, Narration, Weapon;
        public State State;
        public uint Round;
        public int Seat;
        public uint Agent;
        public int TickRate;
        public Outcome Outcome;
        public int InCombat, RespawnsLeft;
        public float RoundTripMs, Health, MaxHealth, Stamina, MaxStamina;
        public int WeaponSlot, Loaded, Reserve;
        public Vec3 Eye;
        public uint AimedAt;
        public int HasWaypoint;
        public Vec3 Waypoint;
        public Ticket Ticket;
    }

    public struct Entity
    {
        public Text Definition, Weapon;
        public EntityKind Kind;
        public uint Id;
        public Vec3 Position;
        public Quat Rotation;
        public Vec3 Size, Velocity;
        public float Yaw, Pitch;
        public Flags Flags;
        public Team Team;
        public int Seat;
        public AgentAction Action;
        public float Phase, Health, Suspicion;
        public uint BrokenParts, Carrier;
    }

    public struct Projectile
    {
        public ulong Key;
        public Text Definition;
        public Vec3 Position, Velocity;
        public float Radius, Age;
        public uint Owner;
        public Team Team;
        public Flags Flags;
    }

    public struct GameEvent
    {
        public long Tick;
        public Text Name, Text;
        public EventKind Kind;
        public uint Subject, Object;
        public Vec3 Position;
        public float Value;
    }

    public sealed class Options
    {
        public string Address, Name, Password, Token, Match, CacheFolder;
        public byte[] ServerKey;
        public Ticket? Ticket;
        public bool Spectator;
        public float AddedLatencyMs;
    }

    public sealed class SortieException : Exception
    {
        public SortieException(string message) : base(message) { }
    }

    /// <summary>One connection. Each list is filled anew by Update, in the same memory.</summary>
    public sealed class Client : IDisposable
    {
        public Status Status { get; private set; }
        public ArraySegment<Entity> Entities { get; private set; }
        public ArraySegment<Projectile> Projectiles { get; private set; }
        public ArraySegment<GameEvent> Events { get; private set; }
        public static uint RulesVersion => Native.sortie_rules_version();

        delegate int Getter<T>(Native.Handle client, T[] items, uint capacity, uint size);
        static readonly Getter<Entity> getEntities = Native.sortie_get_entities;
        static readonly Getter<Projectile> getProjectiles = Native.sortie_get_projectiles;
        static readonly Getter<GameEvent> getEvents = Native.sortie_get_events;
        readonly Native.Handle handle;

        public Client(Options options)
        {
            if (options.ServerKey != null && options.ServerKey.Length != 32)
                throw new ArgumentException("ServerKey must have 32 bytes");
            var pins = new List<GCHandle>();
            Func<object, IntPtr> pin = value =>
            {
                if (value == null) return IntPtr.Zero;
                pins.Add(GCHandle.Alloc(value, GCHandleType.Pinned));
                return pins[pins.Count - 1].AddrOfPinnedObject();
            };
            Func<string, IntPtr> text = value => pin(Encoding.UTF8.GetBytes(value + "\0"));
            try
            {
                var native = new Native.Options
                {
                    Address = text(options.Address), Name = text(options.Name),
                    Password = text(options.Password), Token = text(options.Token),
                    Match = text(options.Match), ServerKey = pin(options.ServerKey),
                    Ticket = pin(options.Ticket), Spectator = options.Spectator ? 1 : 0,
                    AddedLatencyMs = options.AddedLatencyMs,
                    CacheFolder = text(options.CacheFolder)
                };
                Check(Native.sortie_connect(ref native, SizeOf<Native.Options>(), out handle));
            }
            finally
            {
                foreach (var pinned in pins) pinned.Free();
            }
            Read();
        }

        /// <summary>Gives it a file from 'sortie pack export', to spare a download.</summary>
        public void GiveAsset(AssetKind kind, byte[] bytes)
        {
            Check(Native.sortie_give_asset(handle, kind, bytes, (uint)bytes.Length));
        }

        /// <summary>Call it once in every frame.</summary>
        public void Update(Controls controls)
        {
            Check(Native.sortie_update(handle, ref controls, SizeOf<Controls>()));
            Read();
        }

        public void Dispose()
        {
            // Their text goes with the native client.
            Status = new Status { State = State.Closed, Seat = -1 };
            Entities = new ArraySegment<Entity>(new Entity[0]);
            Projectiles = new ArraySegment<Projectile>(new Projectile[0]);
            Events = new ArraySegment<GameEvent>(new GameEvent[0]);
            handle.Dispose();
        }

        void Read()
        {
            Status status;
            Check(Native.sortie_get_status(handle, out status, SizeOf<Status>()));
            Status = status;
            Entities = Fill(getEntities, Entities.Array);
            Projectiles = Fill(getProjectiles, Projectiles.Array);
            Events = Fill(getEvents, Events.Array);
        }

        ArraySegment<T> Fill<T>(Getter<T> get, T[] items)
        {
            int count = Check(get(handle, null, 0, SizeOf<T>()));
            if (items == null || items.Length < count) items = new T[2 * count];
            Check(get(handle, items, (uint)count, SizeOf<T>()));
            return new ArraySegment<T>(items, 0, count);
        }

        static uint SizeOf<T>() => (uint)Marshal.SizeOf(typeof(T));

        static int Check(int result)
        {
            if (result >= 0) return result;
            throw new SortieException(new Text { Pointer = Native.sortie_last_error() }.ToString());
        }
    }

    static class Native
    {
        const string Library = "sortie";
        const CallingConvention C = CallingConvention.Cdecl;

        internal sealed class Handle : SafeHandle
        {
            public Handle() : base(IntPtr.Zero, true) { }
            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                sortie_disconnect(handle);
                return true;
            }
        }

        internal struct Options
        {
            public IntPtr Address, Name, Password, Token, Match, ServerKey, Ticket;
            public int Spectator;
            public float AddedLatencyMs;
            public IntPtr CacheFolder;
        }

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint sortie_rules_version();
        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr sortie_last_error();
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_connect(ref Options options, uint size, out Handle client);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_give_asset(
            Handle client, AssetKind kind, byte[] bytes, uint size);
        [DllImport(Library, CallingConvention = C)]
        static extern void sortie_disconnect(IntPtr client);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_update(Handle client, ref Controls input, uint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_get_status(Handle client, out Status status, uint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_get_entities(
            Handle client, [Out] Entity[] items, uint capacity, uint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_get_projectiles(
            Handle client, [Out] Projectile[] items, uint capacity, uint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_get_events(
            Handle client, [Out] GameEvent[] items, uint capacity, uint size);
    }
}

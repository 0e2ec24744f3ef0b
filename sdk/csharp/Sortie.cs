// C# bindings for sortie.h, which explains every field. They use nothing of Unity's or Godot's.
// Put this file in the project, and the native library where the engine finds plug-ins.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using static Sortie.Marshalling;

namespace Sortie
{
    public enum State { Connecting, Loading, Playing, Closed }
    public enum AssetKind { Pack, Level }
    public enum JsonKind { Pack, Markers }
    public enum ObjectiveState { Active, Done, Failed }
    public enum DatumType { Bool = 1, Integer, Number, Text, Entity, Position }
    public enum Team { World, Players, Enemies }
    public enum Outcome { Running, Won, Lost }

    public enum EntityKind
    {
        Agent = 1, Prop, Fire, Scenery, Pickup, Usable, Door, Wall, Mover, Area
    }

    public enum AgentAction
    {
        None, Firing, Switching, Reloading, Melee, Blocking, Dashing, Climbing, Takedown, Carrying,
        Telling, Casting
    }

    public enum EventKind
    {
        Shot = 1, Hit, Impact, Death, Tell, Cue, Ignition, Wave, Narration, Hint, Announcement,
        Damage, Chat, Message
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
    public struct Triangle { public Vec3 A, B, C; }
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
        public uint PackButtons;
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
        public double Seconds, ReplaySeconds;
        public Text Faction, Winner;
        public int Player;
        public float Shield, MaxShield, RecoilYaw, RecoilPitch, Bloom, ReloadProgress;
        public uint Corrections;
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
        public Text Faction;
        public float Shield;
        public uint Owner;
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
        public Text Weapon;
        public int SubjectSeat, ObjectSeat;
    }

    public struct Player
    {
        public Text Name, Loadout;
        public int Index, Seat, Present, Autoplay;
        public uint Agent, Kills, Deaths, Revives;
        public float DamageDealt, DamageTaken;
        public uint Task;
        public float TaskProgress, BleedOut, Respawn;
        public int Human;
    }

    public struct Slot
    {
        public Text Weapon, Projectile;
        public int Loaded, Magazine, Reserve;
        public float Heat;
        public int Overheated;
    }

    public struct Ability
    {
        public Text Name, Button;
        public int Charges, MaxCharges;
        public float CooldownLeft, Cooldown;
        public int Ready, Casting;
    }

    public struct Effect
    {
        public Text Name;
        public int Stacks;
        public float SecondsLeft;
    }

    public struct Objective
    {
        public Text Name, Text, Task;
        public ObjectiveState State;
        public float Done, Total, SecondsLeft;
        public uint Subject;
        public Vec3 Position;
        public float Radius;
    }

    public struct PackButton
    {
        public Text Name, Text;
        public uint Bit;
    }

    public struct Value
    {
        public Text Name, Text;
        public long Integer;
        public double Number;
        public Vec3 Position;
        public DatumType Type;
        public int InList;
    }

    public struct HostStatus
    {
        public Text Replay, Fault;
        public int Port, Players;
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = 32)] public byte[] ServerKey;
    }

    public sealed class Options
    {
        public string Address, Name, Password, Token, Match, CacheFolder, Loadout;
        public byte[] ServerKey;
        public Ticket? Ticket;
        public bool Spectator, OwnTransport;
        public float AddedLatencyMs, LongestStall;
        public Host Host;
    }

    public sealed class HostOptions
    {
        public string PackFolder, PackTemplate, Level, Difficulty, Listen, Password, ReplayFolder;
        public IDictionary<string, byte[]> Files;
        public string[] Params;
        public ulong Seed;
        public int Seats, Bots;
        public bool OwnClock;
    }

    public sealed class SortieException : Exception
    {
        public SortieException(string message) : base(message) { }
    }

    /// <summary>A match or a replay. Update fills each list anew, in the same memory.</summary>
    public sealed class Client : IDisposable
    {
        public const int MaxDatagramBytes = 1200;

        public Status Status { get; private set; }
        public ArraySegment<Entity> Entities { get; private set; }
        public ArraySegment<Projectile> Projectiles { get; private set; }
        public ArraySegment<GameEvent> Events { get; private set; }
        public ArraySegment<Player> Players { get; private set; }
        public ArraySegment<Slot> Slots { get; private set; }
        public ArraySegment<Ability> Abilities { get; private set; }
        public ArraySegment<Objective> Objectives { get; private set; }
        public ArraySegment<PackButton> PackButtons { get; private set; }
        public static uint ApiVersion => Native.sortie_api_version();
        public static uint RulesVersion => Native.sortie_rules_version();

        delegate int Getter<T>(Native.Handle client, T[] items, uint capacity, uint size);
        static readonly Getter<Entity> getEntities = Native.sortie_get_entities;
        static readonly Getter<Projectile> getProjectiles = Native.sortie_get_projectiles;
        static readonly Getter<GameEvent> getEvents = Native.sortie_get_events;
        static readonly Getter<Player> getPlayers = Native.sortie_get_players;
        static readonly Getter<Slot> getSlots = Native.sortie_get_slots;
        static readonly Getter<Ability> getAbilities = Native.sortie_get_abilities;
        static readonly Getter<Objective> getObjectives = Native.sortie_get_objectives;
        static readonly Getter<PackButton> getButtons = Native.sortie_get_buttons;
        readonly Native.Handle handle;

        public Client(Options options)
        {
            if (options.ServerKey != null && options.ServerKey.Length != 32)
                throw new ArgumentException("ServerKey must have 32 bytes");
            if (options.Host != null && options.Host.Handle.IsClosed)
                throw new ObjectDisposedException("Host");
            using (var pins = new Pins())
            {
                var native = new Native.Options
                {
                    Address = pins.Text(options.Address), Name = pins.Text(options.Name),
                    Password = pins.Text(options.Password), Token = pins.Text(options.Token),
                    Match = pins.Text(options.Match), ServerKey = pins.Pin(options.ServerKey),
                    Ticket = pins.Pin(options.Ticket), Spectator = options.Spectator ? 1 : 0,
                    AddedLatencyMs = options.AddedLatencyMs,
                    CacheFolder = pins.Text(options.CacheFolder),
                    Loadout = pins.Text(options.Loadout),
                    Host = options.Host?.Handle.DangerousGetHandle() ?? IntPtr.Zero,
                    OwnTransport = options.OwnTransport ? 1 : 0, LongestStall = options.LongestStall
                };
                Check(Native.sortie_connect(ref native, SizeOf<Native.Options>(), out handle));
            }
            // A host that was collected would end the match.
            Host = options.Host;
            Read();
        }

        Client(Native.Handle opened)
        {
            handle = opened;
            Read();
        }

        /// <summary>The host in this process that it joined, if any.</summary>
        public Host Host { get; }

        public static Client OpenReplay(string path)
        {
            Native.Handle opened;
            Check(Native.sortie_replay_open(Utf8(path), out opened));
            return new Client(opened);
        }

        public static Client OpenReplay(byte[] bytes)
        {
            Native.Handle opened;
            Check(Native.sortie_replay_open_bytes(bytes, (ulong)bytes.Length, out opened));
            return new Client(opened);
        }

        public void Seek(double seconds) => Check(Native.sortie_replay_seek(handle, seconds));
        public void SetSpeed(float speed) => Check(Native.sortie_replay_set_speed(handle, speed));
        public void Follow(int seat) => Check(Native.sortie_replay_follow(handle, seat));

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

        public Effect[] EffectsOf(uint agent) => Fetch<Effect>(
            (client, items, room, size) => Native.sortie_get_effects(client, agent, items, room, size));

        public Value[] Variable(string name, uint subject = 0) => Fetch<Value>(
            (client, items, room, size) =>
                Native.sortie_get_variable(client, Utf8(name), subject, items, room, size));

        /// <summary>The fields of the message at that place in Events.</summary>
        public Value[] FieldsOf(int place) => Fetch<Value>(
            (client, items, room, size) =>
                Native.sortie_get_fields(client, (uint)place, items, room, size));

        public Triangle[] Triangles(EntityKind kind = 0, uint id = 0) => Fetch<Triangle>(
            (client, items, room, size) =>
                Native.sortie_get_triangles(client, kind, id, items, room, size));

        public string Json(JsonKind what)
        {
            Text text;
            Check(Native.sortie_get_json(handle, what, out text));
            return text.ToString();
        }

        /// <summary>A field is a bool, a number, a string, a Vec3, or an array of those.</summary>
        public void SendMessage(string name, IDictionary<string, object> fields = null)
        {
            using (var pins = new Pins())
            {
                var values = new List<Value>();
                foreach (var field in fields ?? new Dictionary<string, object>())
                    foreach (object item in field.Value as Array ?? new[] { field.Value })
                        values.Add(ValueOf(field.Key, item, pins));
                Check(Native.sortie_send_message(
                    handle, Utf8(name), values.ToArray(), (uint)values.Count, SizeOf<Value>()));
            }
        }

        public void SendChat(string text) => Check(Native.sortie_send_chat(handle, Utf8(text)));

        /// <summary>Returns the length of the next datagram to carry, or 0.</summary>
        public int TakeDatagram(byte[] buffer) =>
            Check(Native.sortie_take_datagram(handle, buffer, (uint)buffer.Length));

        public void GiveDatagram(byte[] bytes, int length) =>
            Check(Native.sortie_give_datagram(handle, bytes, LengthWithin(bytes, length)));

        public void Dispose()
        {
            // Their text goes with the native client.
            Status = new Status { State = State.Closed, Seat = -1, Player = -1 };
            Entities = new ArraySegment<Entity>(new Entity[0]);
            Projectiles = new ArraySegment<Projectile>(new Projectile[0]);
            Events = new ArraySegment<GameEvent>(new GameEvent[0]);
            Players = new ArraySegment<Player>(new Player[0]);
            Slots = new ArraySegment<Slot>(new Slot[0]);
            Abilities = new ArraySegment<Ability>(new Ability[0]);
            Objectives = new ArraySegment<Objective>(new Objective[0]);
            PackButtons = new ArraySegment<PackButton>(new PackButton[0]);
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
            Players = Fill(getPlayers, Players.Array);
            Slots = Fill(getSlots, Slots.Array);
            Abilities = Fill(getAbilities, Abilities.Array);
            Objectives = Fill(getObjectives, Objectives.Array);
            PackButtons = Fill(getButtons, PackButtons.Array);
        }

        ArraySegment<T> Fill<T>(Getter<T> get, T[] items)
        {
            int count = Check(get(handle, null, 0, SizeOf<T>()));
            if (items == null || items.Length < count) items = new T[2 * count];
            Check(get(handle, items, (uint)count, SizeOf<T>()));
            return new ArraySegment<T>(items, 0, count);
        }

        T[] Fetch<T>(Getter<T> get)
        {
            var items = new T[Check(get(handle, null, 0, SizeOf<T>()))];
            Check(get(handle, items, (uint)items.Length, SizeOf<T>()));
            return items;
        }

        static Value ValueOf(string name, object item, Pins pins)
        {
            var value = new Value { Name = new Text { Pointer = pins.Text(name) } };
            if (item is string)
            {
                value.Type = DatumType.Text;
                value.Text.Pointer = pins.Text((string)item);
            }
            else if (item is Vec3)
            {
                value.Type = DatumType.Position;
                value.Position = (Vec3)item;
            }
            else if (item is float || item is double)
            {
                value.Type = DatumType.Number;
                value.Number = Convert.ToDouble(item);
            }
            else
            {
                value.Type = item is bool ? DatumType.Bool : DatumType.Integer;
                value.Integer = Convert.ToInt64(item);
            }
            return value;
        }
    }

    /// <summary>A server in this process. Join it through Options.Host.</summary>
    public sealed class Host : IDisposable
    {
        internal readonly Native.HostHandle Handle;

        public Host(HostOptions options)
        {
            using (var pins = new Pins())
            {
                var files = new List<Native.File>();
                foreach (var file in options.Files ?? new Dictionary<string, byte[]>())
                    files.Add(new Native.File
                    {
                        Path = pins.Text(file.Key), Bytes = pins.Pin(file.Value),
                        Size = (ulong)file.Value.Length
                    });
                IntPtr[] settings = Array.ConvertAll(options.Params ?? new string[0], pins.Text);
                var native = new Native.HostOptions
                {
                    PackFolder = pins.Text(options.PackFolder),
                    PackTemplate = pins.Text(options.PackTemplate),
                    Files = pins.Pin(options.Files == null ? null : files.ToArray()),
                    Level = pins.Text(options.Level), Difficulty = pins.Text(options.Difficulty),
                    Params = pins.Pin(settings), Listen = pins.Text(options.Listen),
                    Password = pins.Text(options.Password),
                    ReplayFolder = pins.Text(options.ReplayFolder), Seed = options.Seed,
                    FileCount = (uint)files.Count, ParamCount = (uint)settings.Length,
                    Seats = options.Seats, Bots = options.Bots, OwnClock = options.OwnClock ? 1 : 0
                };
                Check(Native.sortie_host_open(ref native, SizeOf<Native.HostOptions>(), out Handle));
            }
        }

        /// <summary>Its text lasts until this is next read.</summary>
        public HostStatus Status
        {
            get
            {
                HostStatus status;
                Check(Native.sortie_host_get_status(Handle, out status, SizeOf<HostStatus>()));
                return status;
            }
        }

        public void Advance(double seconds) => Check(Native.sortie_host_advance(Handle, seconds));

        /// <summary>Returns the length of the next datagram to carry to a peer, or 0.</summary>
        public int TakeDatagram(out ulong peer, byte[] buffer) =>
            Check(Native.sortie_host_take_datagram(Handle, out peer, buffer, (uint)buffer.Length));

        public void GiveDatagram(ulong peer, byte[] bytes, int length) =>
            Check(Native.sortie_host_give_datagram(Handle, peer, bytes, LengthWithin(bytes, length)));

        public void Dispose() => Handle.Dispose();
    }

    /// <summary>Holds objects still for the length of one native call.</summary>
    sealed class Pins : IDisposable
    {
        readonly List<GCHandle> pins = new List<GCHandle>();

        public IntPtr Pin(object value)
        {
            if (value == null) return IntPtr.Zero;
            pins.Add(GCHandle.Alloc(value, GCHandleType.Pinned));
            return pins[pins.Count - 1].AddrOfPinnedObject();
        }

        public IntPtr Text(string value) => Pin(Utf8(value));

        public void Dispose()
        {
            foreach (var pinned in pins) pinned.Free();
        }
    }

    static class Marshalling
    {
        public static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");
        public static uint SizeOf<T>() => (uint)Marshal.SizeOf(typeof(T));

        public static uint LengthWithin(byte[] bytes, int length)
        {
            if (length < 0 || length > bytes.Length) throw new ArgumentOutOfRangeException("length");
            return (uint)length;
        }

        public static int Check(int result)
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

        internal sealed class HostHandle : SafeHandle
        {
            public HostHandle() : base(IntPtr.Zero, true) { }
            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                sortie_host_close(handle);
                return true;
            }
        }

        internal struct Options
        {
            public IntPtr Address, Name, Password, Token, Match, ServerKey, Ticket;
            public int Spectator;
            public float AddedLatencyMs;
            public IntPtr CacheFolder, Loadout, Host;
            public int OwnTransport;
            public float LongestStall;
        }

        internal struct File
        {
            public IntPtr Path, Bytes;
            public ulong Size;
        }

        internal struct HostOptions
        {
            public IntPtr PackFolder, PackTemplate, Files, Level, Difficulty, Params, Listen;
            public IntPtr Password, ReplayFolder;
            public ulong Seed;
            public uint FileCount, ParamCount;
            public int Seats, Bots, OwnClock;
        }

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint sortie_api_version();
        [DllImport(Library, CallingConvention = C)]
        internal static extern uint sortie_rules_version();
        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr sortie_last_error();
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_connect(
            ref Options options, uint size, out Handle client);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_give_asset(
            Handle client, AssetKind kind, byte[] bytes, uint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void sortie_disconnect(IntPtr client);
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
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_get_players(
            Handle client, [Out] Player[] items, uint capacity, uint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_get_slots(
            Handle client, [Out] Slot[] items, uint capacity, uint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_get_abilities(
            Handle client, [Out] Ability[] items, uint capacity, uint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_get_objectives(
            Handle client, [Out] Objective[] items, uint capacity, uint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_get_buttons(
            Handle client, [Out] PackButton[] items, uint capacity, uint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_get_effects(
            Handle client, uint agent, [Out] Effect[] items, uint capacity, uint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_get_variable(
            Handle client, byte[] name, uint subject, [Out] Value[] items, uint capacity, uint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_get_fields(
            Handle client, uint place, [Out] Value[] items, uint capacity, uint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_get_triangles(
            Handle client, EntityKind kind, uint id, [Out] Triangle[] items, uint capacity, uint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_get_json(Handle client, JsonKind what, out Text text);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_send_message(
            Handle client, byte[] name, Value[] fields, uint count, uint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_send_chat(Handle client, byte[] text);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_take_datagram(
            Handle client, [Out] byte[] buffer, uint capacity);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_give_datagram(Handle client, byte[] bytes, uint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_host_open(
            ref HostOptions options, uint size, out HostHandle host);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void sortie_host_close(IntPtr host);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_host_advance(HostHandle host, double seconds);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_host_get_status(
            HostHandle host, out HostStatus status, uint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_host_take_datagram(
            HostHandle host, out ulong peer, [Out] byte[] buffer, uint capacity);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_host_give_datagram(
            HostHandle host, ulong peer, byte[] bytes, uint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_replay_open(byte[] path, out Handle client);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_replay_open_bytes(
            byte[] bytes, ulong size, out Handle client);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_replay_seek(Handle client, double seconds);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_replay_set_speed(Handle client, float speed);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int sortie_replay_follow(Handle client, int seat);
    }
}

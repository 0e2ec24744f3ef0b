// Hosts the game `salvage` in this process, plays ten seconds of it, and then seeks in its replay.
//
//   mcs Offline.cs ../../csharp/Sortie.cs && mono Offline.exe replays
using System;
using System.Collections.Generic;
using Sortie;

static class Offline
{
    static string Play(string folder)
    {
        var options = new HostOptions
        {
            PackTemplate = "salvage", Params = new[] { "mode=horde" }, Bots = 2,
            ReplayFolder = folder, OwnClock = true
        };
        using (var host = new Host(options))
        using (var client = new Client(new Options { Host = host, Name = "Ada" }))
        {
            bool greeted = false;
            for (int frame = 0; frame < 600; frame++)
            {
                host.Advance(1.0 / 60);
                client.Update(new Controls());
                if (client.Status.Agent != 0 && !greeted)
                {
                    greeted = true;
                    client.SendChat("hello");
                    var here = new Dictionary<string, object> { { "at", client.Status.Eye } };
                    client.SendMessage("ping", here);
                }
                PrintEvents(client);
            }
            Console.WriteLine($"mode {client.Variable("mode")[0].Text}");
            foreach (Ability ability in client.Abilities)
                Console.WriteLine($"{ability.Name} x{ability.Charges} on {ability.Button}");
            return host.Status.Replay.ToString();
        }
    }

    static void PrintEvents(Client client)
    {
        for (int i = 0; i < client.Events.Count; i++)
        {
            GameEvent told = client.Events.Array[i];
            if (told.Kind == EventKind.Chat) Console.WriteLine($"{told.Name}: {told.Text}");
            if (told.Kind != EventKind.Message) continue;
            foreach (Value field in client.FieldsOf(i))
                if (field.Type == DatumType.Text)
                    Console.WriteLine($"{told.Name} {field.Name} {field.Text}");
        }
    }

    static void Main(string[] arguments)
    {
        using (var replay = Client.OpenReplay(Play(arguments[0])))
        {
            replay.Seek(5);
            replay.Update(new Controls());
            foreach (Player player in replay.Players)
                if (player.Human != 0)
                    Console.WriteLine($"{player.Name} is playing at {replay.Status.Seconds} s");
        }
    }
}

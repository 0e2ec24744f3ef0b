// Joins a server, and shoots at the nearest enemy until the server confirms a hit.
//
//   mcs FirstHit.cs ../../csharp/Sortie.cs
//   mono FirstHit.exe 127.0.0.1:7777
using System;
using System.Threading;
using Sortie;

static class FirstHit
{
    const int MostFrames = 60 * 120;

    static float Degrees(double y, double x) => (float)(Math.Atan2(y, x) * 180 / Math.PI);

    static Controls AimAtNearestEnemy(Client client)
    {
        Vec3 eye = client.Status.Eye;
        var controls = new Controls();
        double nearest = double.PositiveInfinity;
        foreach (Entity enemy in client.Entities)
        {
            double x = enemy.Position.X - eye.X, z = enemy.Position.Z - eye.Z;
            double range = Math.Sqrt(x * x + z * z);
            if (enemy.Team != Team.Enemies || range >= nearest) continue;
            nearest = range;
            controls.Yaw = Degrees(x, z);
            controls.Pitch = Degrees(enemy.Position.Y + enemy.Size.Y / 2 - eye.Y, range);
            controls.Buttons = Buttons.Fire;
        }
        return controls;
    }

    static void Play(Client client)
    {
        for (int frame = 0; frame < MostFrames; frame++)
        {
            client.Update(AimAtNearestEnemy(client));
            Status status = client.Status;
            if (status.State == State.Closed) throw new SortieException($"{status.WhyClosed}");
            foreach (GameEvent hit in client.Events)
            {
                if (hit.Kind != EventKind.Hit || status.Agent == 0 || hit.Subject != status.Agent)
                    continue;
                Console.WriteLine($"hit {hit.Object} in the {hit.Text} with a {hit.Name}");
                return;
            }
            Thread.Sleep(1000 / 60);
        }
        throw new SortieException("nothing was hit");
    }

    static int Main(string[] arguments)
    {
        string address = arguments.Length > 0 ? arguments[0] : "127.0.0.1:7777";
        try
        {
            using (var client = new Client(new Options { Address = address, Name = "C#" }))
                Play(client);
            return 0;
        }
        catch (SortieException error)
        {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
    }
}

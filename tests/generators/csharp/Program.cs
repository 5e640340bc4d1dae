// With a server's address, plays through the generated calls. Without, copies replies from stdin.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using LastCall.Api;
using LastCall.Client;
using LastCall.Model;
using Newtonsoft.Json;

if (args.Length > 0) await Play(args[0]);
else CopyReplies();

static void CopyReplies()
{
    var settings = new ApiClient("http://unused").SerializerSettings;
    while (Console.ReadLine()?.Split(' ', 2) is string[] line)
    {
        var type = Type.GetType($"LastCall.Model.{line[0]}", throwOnError: true);
        var model = JsonConvert.DeserializeObject(line[1], type, settings);
        CheckThatOnlyNewTypesAreUnknown(model);
        Console.WriteLine(JsonConvert.SerializeObject(model, settings));
    }
}

// A known type that can't be read would otherwise pass, as an unknown one.
static void CheckThatOnlyNewTypesAreUnknown(object model)
{
    if (model is IList items) foreach (var item in items) CheckThatOnlyNewTypesAreUnknown(item);
    if (model?.GetType() is not { Namespace: "LastCall.Model" } type) return;
    if (type.Name.StartsWith("Unknown"))
    {
        var tag = (string)(type.GetProperty("Game") ?? type.GetProperty("Type")).GetValue(model);
        Require(tag.StartsWith("new"), $"{tag} was read as {type.Name}.");
        return;
    }
    foreach (var property in type.GetProperties()) CheckThatOnlyNewTypesAreUnknown(property.GetValue(model));
}

static void Require(bool holds, string fault)
{
    if (!holds) throw new Exception(fault);
}

static async Task ChangeOnlyWhatIsSet(SeatsAndHostingApi hosting, PresidentTable table)
{
    async Task<TableSettings> Set(TableSettingsInput settings) =>
        (await hosting.SetOptionsAsync(table.Id, setOptionsBody: new SetOptionsBody(settings: settings)))
            .Table.GetPresidentTable().Settings;

    Require(table.Options.PartyRules, "An unset switch was sent as false.");
    Require((await Set(new(turnSeconds: 600, reveal: true, botDelayMs: 0))).BotDelayMs == 0, "0 was left out.");
    var kept = await Set(new(chat: true));
    Require(kept.TurnSeconds == 600 && kept.Reveal, "An unset field was sent.");
    var cleared = await Set(new(reveal: false) { TurnSeconds = null });
    Require(cleared.TurnSeconds == null && !cleared.Reveal, "Null or false was left out.");
}

static async Task Play(string url)
{
    var config = new Configuration { BasePath = url };
    var admission = await new TablesApi(config).CreateTableAsync(new NewTable(new NewPresidentTable(
        NewPresidentTable.GameEnum.President,
        new List<string> { "Ann" },
        bots: 4,
        options: new PresidentOptionsInput(maxRounds: 1),
        settings: new TableSettingsInput(botDelayMs: 1))));
    config.AccessToken = admission.Credentials[0].Token;
    var (president, watching) = (new PresidentApi(config), new WatchingApi(config));
    var table = admission.Table.GetPresidentTable();
    var cursor = table.History;
    var hosting = new SeatsAndHostingApi(config);
    await ChangeOnlyWhatIsSet(hosting, table);
    await hosting.DealAsync(table.Id, dealBody: new DealBody());
    while (table.Status != "finished")
    {
        var page = await watching.GetEventsAsync(table.Id, after: cursor, wait: 5);
        (table, cursor) = (page.Table.GetPresidentTable(), page.Cursor);
        if (page.More || !table.WaitingOn.Contains(table.You)) continue;
        await (table.LegalActions.First().ActualInstance switch
        {
            PlayAction play => president.PlayAsync(table.Id, new PlayBody(cards: play.Cards, turn: play.Turn)),
            PassAction pass => president.PassAsync(table.Id, passBody: new PassBody(turn: pass.Turn)),
            var other => throw new Exception($"Unexpected action: {other}"),
        });
    }
    var fetched = (await watching.GetTableAsync(table.Id)).GetPresidentTable();
    Require(fetched.History == table.History, "GetTable gave another table.");
    Console.WriteLine($"csharp: played President through the generated calls, in {table.Seq} events.");
}

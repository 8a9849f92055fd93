package steward.features.schedules;

import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;
import steward.dispatch.Ids;
import steward.dispatch.db.Database;
import steward.dispatch.people.Directory;
import steward.dispatch.people.Furnisher;
import steward.dispatch.settings.BadSetting;
import steward.dispatch.settings.Settings;
import steward.domain.Refusal;
import steward.domain.ScheduleId;

/** Gives each workspace its default schedules. */
@Component
public final class Routines implements Furnisher {
    private static final String SETTING = "STEWARD_DEFAULT_SCHEDULES";

    private final ObjectProvider<Routine> all;
    private final Database db;
    private final Schedules schedules;
    private final Directory directory;
    private final boolean startOn;

    Routines(ObjectProvider<Routine> all, Database db, Schedules schedules, Directory directory, Settings settings) {
        this.all = all;
        this.db = db;
        this.schedules = schedules;
        this.directory = directory;
        this.startOn = startOn(settings);
    }

    /** Throws {@link BadSetting} for a value that cannot be used. */
    public static boolean startOn(Settings settings) {
        String value = settings.find(SETTING).orElse("on");
        if (!value.equals("on") && !value.equals("off")) {
            throw new BadSetting(SETTING, "is '" + value + "'. Use on or off.");
        }
        return value.equals("on");
    }

    @Override
    public void furnish() {
        List<String> present = db.list(String.class, "select routine from schedules where routine is not null");
        all.stream()
                .map(Routine::terms)
                .filter(terms -> !present.contains(terms.name()))
                .forEach(this::add);
    }

    Routine named(String name) {
        return all.stream()
                .filter(routine -> routine.terms().name().equals(name))
                .findAny()
                .orElseThrow(() -> Refusal.conflict("This version of Steward has no default schedule '" + name + "'."));
    }

    private void add(Routine.Terms terms) {
        var id = new ScheduleId(Ids.next());
        Schedule schedule = schedules.add(
                id,
                Schedule.Source.DEFAULT,
                new Schedules.Job(terms.title(), terms.name(), terms.agent(), terms.instruction(), null),
                new Timing(terms.cron(), null, directory.workspace().timeZone()),
                Mandate.of(null, terms.allow(), id),
                null);
        if (startOn) {
            schedules.switchOn(schedule);
        }
    }
}

package steward.features.channels;

import java.util.List;
import org.springframework.stereotype.Component;
import steward.dispatch.channels.Channel;

@Component
final class Channels {
    private final List<Channel> all;

    Channels(List<Channel> all) {
        this.all = List.copyOf(all);
    }

    Channel named(String name) {
        return all.stream()
                .filter(channel -> channel.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    List<String> configured() {
        return all.stream().filter(Channel::configured).map(Channel::name).toList();
    }
}

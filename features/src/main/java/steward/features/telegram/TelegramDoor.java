package steward.features.telegram;

import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import steward.features.channels.ChatPosts;
import steward.features.chat.Door;

@Configuration(proxyBeanMethods = false)
final class TelegramDoor {
    @Bean
    Door telegramChats(ChatPosts posts) {
        return posts.doorOf(TelegramChannel.NAME);
    }
}

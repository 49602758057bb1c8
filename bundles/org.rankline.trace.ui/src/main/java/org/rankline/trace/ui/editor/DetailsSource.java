package org.rankline.trace.ui.editor;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.ui.views.properties.IPropertyDescriptor;
import org.eclipse.ui.views.properties.IPropertySheetEntry;
import org.eclipse.ui.views.properties.IPropertySource;
import org.eclipse.ui.views.properties.PropertyDescriptor;
import org.eclipse.ui.views.properties.PropertySheetPage;
import org.eclipse.ui.views.properties.PropertySheetSorter;
import org.rankline.trace.service.view.Details;

/** Shows a drawable in the Properties view. */
record DetailsSource(Details details) implements IPropertySource {
  private static final String NAME = "Name";

  @Override
  public IPropertyDescriptor[] getPropertyDescriptors() {
    return Stream.concat(
            Stream.concat(Stream.of(NAME), details.facts().keySet().stream())
                .map(name -> new PropertyDescriptor(name, name)),
            IntStream.range(1, details.stack().size())
                .mapToObj(caller -> new PropertyDescriptor(caller, "Caller " + caller)))
        .toArray(IPropertyDescriptor[]::new);
  }

  @Override
  public Object getPropertyValue(Object id) {
    if (id instanceof Integer caller) {
      return details.stack().get(caller).toString();
    }
    return NAME.equals(id) ? details.title() : details.facts().get(id);
  }

  @Override
  public Object getEditableValue() {
    return details.title();
  }

  @Override
  public boolean isPropertySet(Object id) {
    return false;
  }

  @Override
  public void resetPropertyValue(Object id) {
    // A trace is never changed.
  }

  @Override
  public void setPropertyValue(Object id, Object value) {
    // A trace is never changed.
  }

  /** A page that keeps the facts in their own order instead of the alphabet's. */
  static final class Page extends PropertySheetPage {
    Page() {
      setSorter(
          new PropertySheetSorter() {
            @Override
            public int compare(IPropertySheetEntry one, IPropertySheetEntry other) {
              return 0;
            }
          });
    }
  }
}
